#include "notation/words.hpp"

#include <algorithm>

#include "language/letters.hpp"
#include "notation/calls.hpp"

namespace la::notation {
namespace {

using Kind = Lexeme::Kind;

constexpr std::size_t kLongestSplit = 40;
constexpr std::size_t kLongestPiece = 16;
constexpr std::size_t kMostWays = 4;
constexpr std::size_t kShortestWord = 4;  // in a blank model, so many Latin letters may be one name

constexpr std::string_view kInnerFunctions =
    "sin cos tan sec csc cot sinh cosh tanh coth arcsin arccos arctan asin acos atan exp ln log sqrt";

bool isInverseOrProduct(std::string_view word) { return isOneOf(word, "asin acos atan"); }

}  // namespace

const std::string& WordSplitter::Word::operator[](std::size_t index) const {
  static const std::string none;
  return index < size() ? lexeme.characters[index].spelling : none;
}

Lexeme WordSplitter::Word::piece(Kind kind, Span range) const {
  const auto& all = lexeme.characters;
  Lexeme part{kind, "", {all[range.start].span.start, all[range.end - 1].span.end}};
  for (std::size_t i = range.start; i < range.end; ++i) part.text += all[i].spelling;
  part.spaced = range.start == 0 && lexeme.spaced;
  part.onNewLine = range.start == 0 && lexeme.onNewLine;
  part.upright = lexeme.upright;
  return part;
}

WordSplitter::WordSplitter(const Lexemes& all, const Lexicon& lexicon, Attempt& attempt)
    : lexicon_(lexicon), attempt_(attempt) {
  for (const Lexeme& lexeme : all) {
    if (lexeme.kind == Kind::word) words_.insert(lexeme.text);
    hasPowers_ = hasPowers_ || lexeme.is("^");
    hasElse_ = hasElse_ || (lexeme.isWord("else") && !attempt.dialect.tex);
    hasDots_ = hasDots_ || lexeme.is("' \\d") || containsAny(lexeme.text, "dot diff Derivative");
  }
}

bool WordSplitter::isName(const Word& word, Span range) const {
  const std::string text = word.piece(Kind::name, range).text;
  if (isDigit(text[0]) || text[0] == '_' || (text.back() == '_' && range.end < word.size())) return false;
  if (!lexicon_.find(text).empty() || std::ranges::count(word.indices, text) > 0) return true;
  if (range.end < word.size()) return false;
  if (text == "e" && word.next.is("^")) return true;
  const bool mayGetIndex = word.next.is("_ [ } '") || (word.next.is("^") && attempt_.dialect.tex);
  return mayGetIndex && lexicon_.isStem(text);
}

// `word` if it has to be looked into.
Kind WordSplitter::kindOfWhole(const Word& word) const {
  const Dialect& is = attempt_.dialect;
  const std::string& text = word.lexeme.text;
  const bool called = word.next.is("( [");
  if (is.mathematica && word.next.is("[") && isOneOf(text, "D N")) return Kind::function;
  // In a book, ml may be m l even where the model has an ml.
  if (!lexicon_.find(text).empty())
    return is.isBook() && byTexRule(word).size() > 1 ? Kind::word : Kind::name;
  if (text == "if" && called && !hasElse_) return Kind::function;
  if (isOneOf(text, "and or not if else for in") && (!is.tex || word.lexeme.upright)) return Kind::mark;
  if (text == "mod" && !called) return Kind::mark;
  if (text.size() == 1) {
    const bool wraps =
        (text == "D" && (is.starred || containsAny(attempt_.text, ")(t)"))) || (text == "S" && is.python);
    return wraps && word.next.is("( @@") ? Kind::function : Kind::name;
  }
  const bool mayBeProduct = (is.isBook() || is.tex) && !word.lexeme.upright && isInverseOrProduct(text) &&
                            (lexicon_.vocabulary.open || !lexicon_.find("a").empty());
  if (isFunctionWord(text) && !mayBeProduct && (called || takesBareArgument(text) || word.lexeme.upright))
    return lexicon_.isStem(text) && word.next.is("_") ? Kind::name : Kind::function;
  if (isOneOf(text, "Pi Degree True true") || word.size() == 1) return Kind::name;
  return (is.code && word.next.is("(")) || (is.mathematica && word.next.is("[") && text[0] <= 'Z')
             ? Kind::name
             : Kind::word;
}

// Each letter is a name of its own. Empty unless all of them are declared.
WordSplitter::Pieces WordSplitter::byTexRule(const Word& word) const {
  Pieces pieces;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (!isName(word, {i, i + 1})) return {};
    pieces.push_back(word.piece(Kind::name, {i, i + 1}));
  }
  return pieces;
}

std::vector<WordSplitter::Pieces> WordSplitter::byDeclaredNames(const Word& word, bool withNumbers) const {
  std::vector<std::vector<Pieces>> from(word.size() + 1);  // the ways to split the word from each place on
  from.back().emplace_back();
  for (std::size_t start = word.size(); start-- > 0;) {
    for (std::size_t end = std::min(word.size(), start + kLongestPiece); end > start; --end) {
      if (from[end].empty()) continue;
      Lexeme piece = word.piece(Kind::name, {start, end});
      if (isWholeNumber(piece.text) && !isWholeNumber(word[end])) {
        piece.kind = Kind::number;
      } else if (!isName(word, {start, end})) {
        if (!isOneOf(piece.text, kInnerFunctions)) continue;
        piece.kind = Kind::function;
      }
      for (Pieces way : from[end]) {
        const bool beforeNumber = !way.empty() && way[0].kind == Kind::number;
        if (from[start].size() == kMostWays || (beforeNumber && !withNumbers && piece.kind != Kind::function))
          continue;
        way.insert(way.begin(), piece);
        from[start].push_back(std::move(way));
      }
    }
  }
  return from[0];
}

// dx, Dx, xd and x_d are velocities by custom only: dx may as well be a distance. So they count as such where
// the text squares something, and has no velocity in any other form.
std::string WordSplitter::asVelocity(const Word& word) const {
  const std::string& text = word.lexeme.text;
  if (hasDots_ || !hasPowers_ || attempt_.dialect.tex) return {};
  const auto varies = [&](const std::string& name) {
    if (name.empty() || name == "t" || !isLatin(name[0])) return false;
    if (lexicon_.declarationOf(name) != nullptr) return lexicon_.has(name, NameRole::varying);
    const std::string stem = name.substr(0, name.find_first_of("_0123456789"));
    return lexicon_.vocabulary.open && !attempt_.dialect.isBook() &&
           (words_.contains(name) || greekLetter(stem) != 0 || isOneOf(stem, "x y z q"));
  };
  for (const std::string_view affix : {"dd", "d_", "d", "D"}) {
    if (text.starts_with(affix) && varies(text.substr(affix.size())))
      return text.substr(affix.size()) + (affix == "dd" ? "_ddot" : "_dot");
  }
  for (const std::string_view affix : {"_dd", "dd", "_d", "d"}) {
    const std::string name = text.substr(0, text.size() - std::min(text.size(), affix.size()));
    if (text.ends_with(affix) && varies(name)) return name + (affix.ends_with("dd") ? "_ddot" : "_dot");
  }
  return {};
}

// Past the 1 of m1, the _cm of x_cm, and the dot of xdot.
std::size_t WordSplitter::endOfIndex(const Word& word, std::size_t position) {
  // Text copied from a PDF loses the height of its exponents.
  const bool mayBePower = attempt_.dialect.isBook() && !hasPowers_ && word[position] == "2";
  if (mayBePower && attempt_.decide(true, word.lexeme.span, word[position - 1] + "2")) return position;
  while (position < word.size()) {
    const std::string rest = word.piece(Kind::word, {position, word.size()}).text;
    if (rest.starts_with("dot") || rest.starts_with("ddot")) {
      position += rest.starts_with("dot") ? 3 : 4;
    } else if (word[position] == "_" && !isWholeNumber(word[position + 1])) {
      for (position += 2; word[position].size() == 1 && isLatin(word[position][0]);) ++position;
    } else if (word[position] == "_" || isWholeNumber(word[position])) {
      ++position;
    } else {
      break;
    }
  }
  return std::min(position, word.size());
}

Lexeme WordSplitter::firstNewPiece(const Word& word, std::size_t& position) {
  const std::size_t start = position;
  while (isWholeNumber(word[position])) ++position;
  if (position > start) return word.piece(Kind::number, {start, position});
  for (position = word.size(); position > start + 1; --position) {
    Lexeme piece = word.piece(Kind::function, {start, position});
    if (isInverseOrProduct(piece.text) && attempt_.decide(true, piece.span, piece.text)) continue;
    if (isOneOf(piece.text, kInnerFunctions)) return piece;
    const bool alone = start == 0 && (position == word.size() || !isLatin(word[position][0]));
    if (greekLetter(piece.text) != 0 && (piece.text.size() > 2 || (alone && !attempt_.dialect.tex))) break;
    if (isLatin(piece.text.back()) && lexicon_.vocabulary.names.contains(piece.text)) break;
  }
  const bool change = word[start] == "Delta" && position < word.size() && isLatin(word[position][0]);
  if (change && attempt_.decide(true, word.lexeme.span, "Delta")) ++position;
  position = endOfIndex(word, position);
  return word.piece(Kind::name, {start, position});
}

WordSplitter::Pieces WordSplitter::byNewNames(const Word& word) {
  const Dialect& is = attempt_.dialect;
  const Lexeme whole = word.piece(Kind::name, {0, word.size()});
  if (is.isProgram()) return {whole};
  Pieces pieces;
  for (std::size_t position = 0; position < word.size();) pieces.push_back(firstNewPiece(word, position));
  if (is.tex || pieces.size() == 1) return pieces;
  std::size_t run = 0;
  std::size_t longestRun = 0;
  for (const Lexeme& piece : pieces) {
    run = piece.kind == Kind::name && piece.text.size() == 1 ? run + 1 : 0;
    longestRun = std::max(longestRun, run);
  }
  const bool isLong = longestRun >= kShortestWord;
  const bool standsAlone = std::ranges::any_of(pieces, [&](const Lexeme& piece) {
    return piece.kind == Kind::function || words_.contains(piece.text) || !lexicon_.find(piece.text).empty();
  });
  if (is.starred && (isLong || !standsAlone)) return {whole};
  if ((is.starred || isLong) && attempt_.decide(isLong, whole.span, whole.text)) return {whole};
  return pieces;
}

std::vector<Lexeme> WordSplitter::split(const Lexeme& lexeme, const Lexeme& next,
                                        const std::vector<std::string>& indices) {
  const Word word{lexeme, next, indices};
  Lexeme whole = word.piece(kindOfWhole(word), {0, word.size()});
  if (whole.is("mod")) whole.text = "%";
  const bool isShort = word.size() <= kLongestSplit;
  if (attempt_.dialect.tex && whole.kind != Kind::function && !isInverseOrProduct(whole.text) && isShort) {
    if (Pieces letters = byTexRule(word); !letters.empty()) return letters;
  }
  if (whole.kind != Kind::word) return {whole};
  whole.kind = Kind::name;
  if (!isShort) return {whole};

  std::vector<Pieces> ways = byDeclaredNames(word, false);
  if (ways.empty() && !lexicon_.findLoosely(whole.text).empty()) return {whole};
  if (const std::string velocity = ways.empty() ? asVelocity(word) : ""; !velocity.empty()) {
    whole.text = velocity;
    return {whole};
  }
  if (lexicon_.vocabulary.open && (ways.empty() || attempt_.dialect.isProgram())) return byNewNames(word);
  if (ways.empty() && !attempt_.dialect.isProgram()) ways = byDeclaredNames(word, true);
  if (!ways.empty()) return ways[attempt_.choose(ways.size(), whole.span, whole.text)];
  // So that the letter which is not declared gets the blame.
  return attempt_.dialect.tex ? byNewNames(word) : Pieces{whole};
}

}  // namespace la::notation
