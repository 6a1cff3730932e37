#include "notation/scanner.hpp"

#include <array>
#include <utility>

#include "language/letters.hpp"
#include "language/unicode.hpp"
#include "notation/calls.hpp"
#include "notation/source.hpp"
#include "notation/spellings.hpp"

namespace la::notation {
namespace {

using Kind = Lexeme::Kind;

struct Script {
  const char* mark;
  std::u32string_view forms;
  std::string_view plain;
};
constexpr Script kRaised{"^", U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵗˣᵏᐟ", "0123456789+-()nitxk/"};
constexpr Script kLowered{"_", U"₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓᵧ", "0123456789+-aehijklmnoprstxy"};

constexpr std::u32string_view kVulgarFractions = U"½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞";
constexpr std::string_view kVulgarDigits = "121323143415253545165618385878";

constexpr std::string_view kLibraries =
    "np numpy jnp math Math sp sy sm smp sym sympy scipy special linalg torch me mp";

// Longer marks come before those that they begin with.
constexpr auto kAsciiMarks = std::to_array<std::pair<std::string_view, const char*>>({
    {"**", "^"},
    {".^", "^"},
    {".*", "*"},
    {"./", "/"},
    {"..", ".."},
    {":=", ":="},
    {"==", "=="},
    {"<=", "<="},
    {">=", ">="},
    {"&&", "and"},
    {"//", "//"},
    {"@@", "@@"},
    {"->", "->"},
    {"!=", "!="},
    {"~=", "!="},
});
constexpr auto kSignMarks = std::to_array<std::pair<char32_t, const char*>>({
    {'{', "\\{"},
    {'}', "\\}"},
    {U'≤', "<="},
    {U'⩽', "<="},
    {U'≥', ">="},
    {U'⩾', ">="},
    {U'≡', "="},
    {U'∑', "\\sum"},
    {'&', "and"},
    {U'∧', "and"},
    {U'∨', "or"},
    {U'¬', "not"},
    {'~', "not"},
    {U'⌊', "\\lfloor"},
    {U'⌋', "\\rfloor"},
    {U'⌈', "\\lceil"},
    {U'⌉', "\\rceil"},
    {U'\u20D7', "\\arrow"},
});

class Scanner {
 public:
  explicit Scanner(Attempt& attempt) : attempt_(attempt), is_(attempt.dialect), source_(attempt) {}

  Lexemes run() {
    while (!source_.atEnd()) {
      start_ = source_.offset();
      if (!skipLayout() && !(is_.tex && readTex())) readPlain();
    }
    return std::move(lexemes_);
  }

 private:
  [[nodiscard]] Span here() const { return source_.since(start_); }
  [[nodiscard]] const Lexeme& last() const { return lexemeAt(lexemes_, lexemes_.size() - 1); }
  [[nodiscard]] bool inTable() const { return !environments_.empty() && environments_.back(); }

  Lexeme& add(Kind kind, std::string text) {
    lexemes_.push_back(
        {kind, std::move(text), here(), std::exchange(spaced_, false), std::exchange(newLine_, false)});
    return lexemes_.back();
  }
  void mark(std::string_view text) { add(Kind::mark, std::string(text)); }
  void breakLine() { spaced_ = newLine_ = true; }

  // Adds to the word or number that is being written, or begins one.
  void extend(Kind kind, const std::string& spelling) {
    if (last().kind != kind || last().upright || spaced_) add(kind, "");
    Lexeme& lexeme = lexemes_.back();
    lexeme.text += spelling;
    lexeme.characters.push_back({spelling, here()});
    lexeme.span.end = source_.offset();
  }

  [[nodiscard]] bool atComment() const {
    if (source_.at("#") || (source_.at("...") && !is_.tex && !is_.isBook())) return true;
    return source_.at("%") && !is_.python && (is_.tex || is_.matlab || last().is(";"));
  }

  bool skipLayout() {
    if (source_.at("\n") && !is_.tex && !is_.mathematica) newLine_ = true;
    if (atComment()) {
      source_.skipPast("\n");
    } else if (is_.mathematica && source_.at("(*")) {
      source_.skipPast("*)");
    } else if (!source_.accept(" ") && !source_.accept("\n") && !source_.accept("`") &&
               !source_.accept("\\\n") && !source_.accept("\\ ")) {
      return false;
    }
    spaced_ = true;
    return true;
  }

  void readPlain() {
    const char32_t next = source_.peek();
    const bool inWord = last().kind == Kind::word && !last().upright && !spaced_;
    if (source_.atAny(kRaised.forms)) return readScript(kRaised);
    if (source_.atAny(kLowered.forms)) return readScript(kLowered);
    if (source_.atAny(kVulgarFractions)) return readVulgarFraction();
    if (source_.atAny(U"\u0307\u0308˙¨″‴")) return readDots();
    if (inWord && (isDigit(next) || (next == '_' && !is_.tex && atWordCharacter(1))))
      return extend(Kind::word, {static_cast<char>(source_.take())});
    if (isDigit(next) || (next == '.' && isDigit(source_.peek(1)) && !inWord)) return readNumber();
    if (!inWord && readQualifiedName()) return;
    if (source_.atAny(U"ⅇ")) return source_.skip(1), addUpright("e");
    if (isLetter(next)) return readLetter();
    readMark();
  }

  [[nodiscard]] bool atWordCharacter(std::size_t ahead) const {
    const char32_t next = source_.peek(ahead);
    // The underscore that ends lambda_ is part of it.
    return isLetter(next) || isDigit(next) || next == '_' || is_.python;
  }

  void readLetter() {
    const Letter letter = letterOf(source_.take());
    extend(Kind::word, letter.spelling);
    for (int i = 0; i < letter.dots; ++i) mark("'");
  }

  // A dot that takes up room comes before its letter when copied from a PDF, and after it from a web page.
  void readDots() {
    const bool afterLetter = isLetter(source_.before());
    const char32_t sign = source_.take();
    const int count = sign == U'‴' ? 3 : 1 + int{sign != U'\u0307' && sign != U'˙'};
    const bool loose = (sign == U'˙' || sign == U'¨') && isLetter(source_.peek());
    if (loose && (!afterLetter || attempt_.decide(false, here(), "˙")))
      return mark(count == 1 ? "\\dot" : "\\ddot");
    for (int i = 0; i < count; ++i) mark("'");
  }

  void readScript(const Script& script) {
    mark(script.mark);
    mark("{");
    while (source_.atAny(script.forms)) {
      const char plain = script.plain[script.forms.find(source_.take())];
      if (isDigit(plain) || isLatin(plain)) {
        extend(isDigit(plain) ? Kind::number : Kind::word, {plain});
      } else {
        mark({&plain, 1});
      }
    }
    if (source_.at("/") && source_.atAny(script.forms, 1)) {
      source_.skip(1);
      mark("/");
      while (source_.atAny(script.forms.substr(0, 10)))
        extend(Kind::number, {script.plain[script.forms.find(source_.take())]});
    }
    mark("}");
  }

  void readVulgarFraction() {
    const std::size_t index = kVulgarFractions.find(source_.take());
    mark("\\frac");
    add(Kind::number, {kVulgarDigits[2 * index]});
    add(Kind::number, {kVulgarDigits[2 * index + 1]});
  }

  void takeDigits(Lexeme& number) {
    while (isDigit(source_.peek())) {
      const std::size_t start = source_.offset();
      number.text += static_cast<char>(source_.take());
      number.characters.push_back({{number.text.back()}, source_.since(start)});
    }
  }

  [[nodiscard]] bool atExponent(std::size_t ahead) const {
    return source_.atAny(U"eE", ahead) &&
           isDigit(source_.peek(ahead + (source_.atAny(U"+-", ahead + 1) ? 2 : 1)));
  }

  void readNumber() {
    Lexeme& number = add(Kind::number, "");
    takeDigits(number);
    const bool point =
        source_.at(".") && !source_.atAny(U".*/^", 1) && (!isLetter(source_.peek(1)) || atExponent(1));
    if ((point && source_.accept(".")) || source_.accept("{,}")) {
      if (isDigit(source_.peek())) number.text += number.text.empty() ? "0." : ".";
      takeDigits(number);
    }
    if (is_.mathematica && source_.accept("`")) {
      while (isDigit(source_.peek()) || source_.at(".")) source_.skip(1);
    }
    if (source_.accept("*^") || source_.accept(".*^") || (atExponent(0) && source_.take() != 0)) {
      number.text += source_.accept("-") ? "e-" : "e";
      source_.accept("+");
      takeDigits(number);
    }
    if (!isWholeNumber(number.text)) number.characters.clear();
    number.span = here();
    if (!isDigit(number.text.back()) || (source_.at(".") && isDigit(source_.peek(1))))
      attempt_.fail(here(), "this is not a number");
  }

  void addUpright(const std::string& word) {
    add(Kind::word, word).upright = true;
    lexemes_.back().characters = {{word, here()}};
  }

  // np.cos, and self.m.
  bool readQualifiedName() {
    if (is_.tex) return false;
    if (source_.accept("self.")) return true;
    if (source_.accept("S.Half")) {
      add(Kind::number, "0.5");
      return true;
    }
    std::string word = source_.letters();
    bool qualified = false;
    while (isOneOf(word, kLibraries) && source_.peek(word.size()) == '.' &&
           isLatin(source_.peek(word.size() + 1))) {
      source_.skip(word.size() + 1);
      word = source_.letters();
      qualified = true;
    }
    if (!qualified) return false;
    for (source_.skip(word.size()); isLatin(source_.peek()) || isDigit(source_.peek()) || source_.at("_");)
      word += static_cast<char>(source_.take());
    if (isOneOf(word, "pi e E")) {
      addUpright(word == "pi" ? "pi" : "e");
    } else {
      add(Kind::function, word);
    }
    return true;
  }

  void readMark() {
    if (is_.isProgram() && (source_.accept("||") || (is_.python && source_.accept("|")))) return mark("or");
    for (const auto& [written, meant] : kAsciiMarks) {
      if (source_.accept(written)) return mark(meant);
    }
    const char32_t sign = source_.take();
    for (const auto& [written, meant] : kSignMarks) {
      if (sign == written) return mark(meant);
    }
    std::string text;
    appendUtf8(text, sign);
    if (!isOneOf(text, "+ - * / ^ _ ( ) [ ] | , ; : . = < > ' ° √ · × ∂ % @ $"))
      attempt_.fail(here(), sign < ' ' ? "a formula cannot hold a control character"
                                       : inQuotes(text) + " has no meaning in a formula");
    mark(text);
  }

  // TeX.

  bool readTex() {
    if (source_.accept("\\")) {
      readCommand();
    } else if (source_.atAny(U"{}")) {
      mark(source_.take() == '{' ? "{" : "}");
    } else if (source_.accept("$")) {
      if (!inTable()) breakLine();
    } else if (source_.accept("&")) {
      if (inTable()) mark("&");
      spaced_ = true;
    } else if (source_.accept("~")) {
      spaced_ = true;
    } else {
      return false;
    }
    return true;
  }

  void readCommand() {
    std::string command = source_.letters();
    source_.skip(command.size());
    if (command.empty()) appendUtf8(command, source_.take());
    if (const std::string letter = letterOfCommand(command); !letter.empty()) {
      extend(Kind::word, letter);
      // The space that ends a command sets nothing apart.
      if (source_.at(" ") && isLatin(source_.peek(1)) && letter == "Delta") source_.skip(1);
    } else if (const auto meant = markOfCommand(command)) {
      spaced_ = spaced_ || meant->empty();
      if (!meant->empty()) mark(*meant);
    } else if (!readLayoutCommand(command) && !readWordCommand(command)) {
      attempt_.fail(here(), inQuotes("\\" + command) + " has no counterpart in a formula");
    }
  }

  bool readLayoutCommand(const std::string& command) {
    if (isOneOf(command, "left bigl Bigl biggl Biggl mleft")) {
      readDelimiter("\\lvert");
    } else if (isOneOf(command, "right bigr Bigr biggr Biggr mright")) {
      readDelimiter("\\rvert");
    } else if (isOneOf(command, "\\ cr newline")) {
      if (source_.at("[") && (isDigit(source_.peek(1)) || source_.atAny(U".-", 1))) source_.skipPast("]");
      if (inTable()) mark("\\\\");
      breakLine();
    } else if (isOneOf(command, "quad qquad [ ] ( )") ||
               (lexemes_.empty() && isOneOf(command, "therefore implies Rightarrow"))) {
      breakLine();
    } else if (isOneOf(command, "label tag hspace vspace phantom vphantom hphantom color textcolor")) {
      source_.accept("*");
      source_.takeBraced();
      spaced_ = true;
    } else if (command == "begin") {
      beginEnvironment();
    } else if (command == "end") {
      source_.takeBraced();
      if (inTable()) mark("\\end");
      if (!environments_.empty()) environments_.pop_back();
      spaced_ = true;
    } else {
      return false;
    }
    return true;
  }

  void readDelimiter(std::string_view bar) {
    source_.skipSpaces();
    if (source_.accept("|") || source_.accept("\\|") || source_.accept("\\vert") ||
        source_.accept("\\Vert")) {
      mark(bar);
    } else {
      source_.accept(".");
    }
  }

  void beginEnvironment() {
    const std::string name = source_.takeBraced();
    if (name == "array" || name.starts_with("alignat") || name == "alignedat") source_.takeBraced();
    const bool braced = last().is("\\{") && isOneOf(name, "array matrix aligned");
    const bool column =
        isOneOf(name, "pmatrix bmatrix") || (last().is("( [") && isOneOf(name, "array matrix"));
    const bool cases = braced || name.ends_with("cases");
    if (braced) lexemes_.pop_back();
    if (cases || column) mark(cases ? "\\cases" : "\\column");
    if (!cases && !column && name.ends_with("matrix"))
      attempt_.fail(here(), "a formula cannot hold a matrix");
    environments_.push_back(cases || column);
    spaced_ = true;
  }

  bool readWordCommand(const std::string& command) {
    if (isOneOf(command, "mathrm text textrm textit mathit mathsf mathtt mbox textnormal operatorname rm")) {
      readUpright(command == "rm");
    } else if (command == "dd") {
      addUpright("d");
    } else if (isFunctionWord(command)) {
      add(Kind::function, command);
    } else {
      return false;
    }
    return true;
  }

  // Each word in \mathrm{...} stays whole. Anything else in it is read as if it stood outside.
  void readUpright(bool isSwitch) {
    source_.skipSpaces();
    if (isSwitch || !source_.at("{")) {
      const std::string word = source_.letters().substr(0, isSwitch ? std::string::npos : 1);
      source_.skip(word.size());
      if (!word.empty()) addUpright(word);
      return;
    }
    std::size_t length = 1;
    while (isLetter(source_.peek(length)) || isDigit(source_.peek(length)) || source_.atAny(U" ~,.:", length))
      ++length;
    if (source_.peek(length) != '}' || isDigit(source_.peek(1))) {
      if (last().kind == Kind::number)
        attempt_.fail(here(), "a formula holds no units: give them with the parameters");
      return;
    }
    source_.skip(1);
    while (!source_.accept("}")) readUprightWord();
  }

  void readUprightWord() {
    std::string word;
    while (isLetter(source_.peek()) || isDigit(source_.peek())) {
      const char32_t next = source_.take();
      if (letterOf(next).dots == 0) word += letterOf(next).spelling;
      if (letterOf(next).dots > 0) appendUtf8(word, next);
    }
    if (!word.empty()) return addUpright(word);
    if (source_.take() == ',') mark(",");
    spaced_ = true;
  }

  Attempt& attempt_;
  const Dialect& is_;
  Source source_;
  Lexemes lexemes_;
  std::vector<bool> environments_;  // for each open one, whether its & and \\ separate cells
  std::size_t start_ = 0;
  bool spaced_ = false;
  bool newLine_ = false;
};

}  // namespace

Lexemes scan(Attempt& attempt) { return Scanner(attempt).run(); }

}  // namespace la::notation
