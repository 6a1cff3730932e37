#include "language/lexer.hpp"

#include <array>
#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "expr/pause.hpp"
#include "language/letters.hpp"
#include "language/names.hpp"
#include "language/unicode.hpp"

namespace la {
namespace {

constexpr std::u32string_view kMarks = U"+-*·×/^()[]{}|,=<≤>≥'°√…";
constexpr std::u32string_view kRaisedDigits = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
constexpr std::u32string_view kPrimes = U"'″‴";
constexpr std::u32string_view kFractions = U"½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒";
constexpr std::array kFractionValues{1. / 2, 1. / 3, 2. / 3, 1. / 4, 3. / 4, 1. / 5, 2. / 5, 3. / 5, 4. / 5,
                                     1. / 6, 5. / 6, 1. / 7, 1. / 8, 3. / 8, 5. / 8, 7. / 8, 1. / 9, 1. / 10};

bool among(std::u32string_view set, char32_t character) {
  return set.find(character) != std::u32string_view::npos;
}

// Between vectors, the two signs of a product differ.
char32_t lexedCharacter(char32_t character) {
  if (character < 0x80) return plainCharacter(character);
  if (among(U"·⋅∙•\u0387", character)) return U'·';
  return among(U"×✕⨯", character) ? U'×' : plainCharacter(character);
}

std::string adviceOn(char32_t stray) {
  if (among(U"\\$", stray)) {
    return "this looks like LaTeX, but formulas are plain text: write (a)/(b) for \\frac{a}{b}, theta_dot "
           "for "
           "\\dot{\\theta}, and sin(x) for \\sin x";
  }
  if (among(U"&!", stray)) return "join conditions by the words and, or and not";
  if (stray == U'∂') return "write a partial derivative as diff(f, x)";
  if (stray == '.') return "a point belongs in a number: write * to multiply, and x_dot for a velocity";
  if (stray == ';') return "a formula has no semicolon: a function's arguments are separated by commas";
  std::string shown;
  appendUtf8(shown, stray);
  return stray < ' ' ? "a formula cannot hold a control character"
                     : inQuotes(shown) + " has no meaning in a formula";
}

}  // namespace

ScenarioError formulaError(std::string_view formula, Span span, const std::string& reason) {
  ScenarioError error("", reason, ErrorCode::formula);
  error.formula = formula;
  error.span = span;
  return error;
}

Lexer::Lexer(std::string_view formula) : formula_(formula) {
  characters_.reserve(formula.size());
  offsets_.reserve(formula.size() + 1);
  std::uint32_t units = 0;
  for (std::size_t byte = 0; byte < formula.size();) {
    const char32_t character = nextCharacter(formula, byte);
    if (!isInvisible(character)) {
      characters_ += lexedCharacter(character);
      offsets_.push_back(units);
    }
    units += character > 0xFFFF ? 2 : 1;
  }
  offsets_.push_back(units);
}

char32_t Lexer::peek(std::size_t ahead) const {
  return position_ + ahead < characters_.size() ? characters_[position_ + ahead] : 0;
}

void Lexer::fail(std::size_t start, const std::string& reason) const {
  throw formulaError(formula_, {start, offset()}, reason);
}

Token Lexer::wholeArgument() {
  while (peek() == ' ') ++position_;
  Token token{.kind = TokenKind::name, .span = {offset(), offset()}};
  for (int depth = 0; position_ < characters_.size() && (depth > 0 || !among(U",)]}", peek()));) {
    const char32_t character = characters_[position_++];
    depth += among(U"([{", character) ? 1 : among(U")]}", character) ? -1 : 0;
    appendUtf8(token.name, character);
  }
  token.name.erase(token.name.find_last_not_of(' ') + 1);
  token.span.end = offset();
  return token;
}

Token Lexer::next() {
  allowPause();
  Token token;
  for (; peek() == ' '; ++position_) token.afterSpace = true;
  token.span = {offset(), offset()};
  if (position_ == characters_.size()) return token;

  const char32_t first = peek();
  if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
    readNumber(token);
  } else if (isLetter(first) || first == '_') {
    readName(token);
  } else if (first < 0x80) {
    readMark(token);
  } else if (among(kFractions, first)) {
    token.kind = TokenKind::number;
    token.value = kFractionValues[kFractions.find(first)];
    ++position_;
  } else if (among(kRaisedDigits, first) || among(U"⁻⁺", first)) {
    readSuperscript(token);
  } else {
    readMark(token);
  }
  token.span.end = offset();
  return token;
}

void Lexer::readNumber(Token& token) {
  std::string digits;
  const auto take = [&] { digits += static_cast<char>(characters_[position_++]); };
  const auto takeDigits = [&] {
    while (isDigit(peek()) || (peek() == '.' && peek(1) != '.')) take();
  };
  takeDigits();
  if (among(U"eE", peek()) && isDigit(peek(among(U"+-", peek(1)) ? 2 : 1))) {
    take();
    take();
    takeDigits();
  }
  char* end = nullptr;
  errno = 0;
  token.kind = TokenKind::number;
  token.value = std::strtod(digits.c_str(), &end);
  const bool outOfRange = std::isinf(token.value) || (errno == ERANGE && token.value == 0);
  if (*end != '\0') fail(token.span.start, inQuotes(digits) + " is not a number: it has a point too many");
  if (outOfRange)
    fail(token.span.start, inQuotes(digits) + " is outside the range of numbers, 1e-308 to 1e308");
}

// 2πf is a product, but π_x and ω_π are names.
bool Lexer::atLonePi() const {
  if (peek() != U'π') return false;
  const bool indexed = peek(1) == '_' || isDigit(peek(1)) || isSubscript(peek(1));
  return !indexed && (position_ == 0 || characters_[position_ - 1] != '_');
}

// The ö of "höhe" is no acceleration.
bool Lexer::atUmlautInWord() const {
  if (peek() < 0x80) return false;
  const bool afterLetter = position_ > 0 && isLetter(characters_[position_ - 1]);
  return among(U"äëïöüÄËÏÖÜ", peek()) && (afterLetter || isLetter(peek(1)));
}

void Lexer::readName(Token& token) {
  token.kind = TokenKind::name;
  if (atLonePi()) {
    token.name = "pi";
    ++position_;
    return;
  }
  int dots = 0;
  bool afterDot = false;  // an index may follow, as in ẋ₁, but a letter starts the next name, as in ẋẏ
  for (; !atLonePi() && !(afterDot && isLetter(peek())); ++position_) {
    Letter letter = letterOf(peek());
    if (among(kPrimes, peek())) letter.dots = static_cast<int>(kPrimes.find(peek())) + 1;
    if (atUmlautInWord()) {
      letter = {};
      appendUtf8(letter.spelling, peek());
    }
    if (letter.spelling.empty() && letter.dots == 0) break;
    token.name += letter.spelling;
    dots += letter.dots;
    afterDot = letter.dots > 0;
  }
  const Dotted written = splitDots(token.name);
  dots += written.order;
  if (dots > kMaxDots)
    fail(token.span.start, "a name takes at most " + std::to_string(kMaxDots) + " time derivatives");
  token.name = withDots(written.base, dots);
}

void Lexer::readSuperscript(Token& token) {
  const double sign = peek() == U'⁻' ? -1 : 1;
  if (!among(kRaisedDigits, peek())) ++position_;
  if (!among(kRaisedDigits, peek()))
    fail(token.span.start, "this raised sign needs a raised number, as in x⁻¹");
  for (; among(kRaisedDigits, peek()); ++position_) {
    token.value = 10 * token.value + static_cast<double>(kRaisedDigits.find(peek()));
  }
  token.kind = TokenKind::superscript;
  token.value *= sign;
  if (peek() == '/' && among(kRaisedDigits, peek(1))) {
    fail(token.span.start, "write a fractional power with brackets, as in x^(1/2)");
  }
}

void Lexer::readMark(Token& token) {
  token.kind = TokenKind::mark;
  token.mark = characters_[position_++];
  if (token.mark == '.' && peek() == '.') {
    token.mark = U'…';
    position_ += peek(1) == '.' ? 2 : 1;
  }
  if (!among(kMarks, token.mark)) fail(token.span.start, adviceOn(token.mark));
  if (among(U"*·×", token.mark) && among(U"*·×", peek())) {
    token.mark = '^';
    ++position_;
  } else if (among(U"<>=", token.mark) && peek() == '=') {
    token.mark = token.mark == '<' ? U'≤' : token.mark == '>' ? U'≥' : U'=';
    ++position_;
  }
}

}  // namespace la
