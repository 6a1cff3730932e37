#include "notation/rewrite.hpp"

#include <algorithm>
#include <set>

#include "language/letters.hpp"
#include "notation/spellings.hpp"

namespace la::notation {
namespace {

using Kind = Lexeme::Kind;

// Where the bracket that holds `index` was opened.
std::optional<std::size_t> openingAround(const Lexemes& lexemes, std::size_t index) {
  for (int depth = 0; index-- > 0;) {
    depth += int{lexemes[index].closes()} - int{lexemes[index].opens()};
    if (depth < 0) return index;
  }
  return {};
}

void rewriteOver(Lexemes& lexemes) {
  for (std::size_t i = 0; i < lexemes.size(); ++i) {
    if (!lexemes[i].is("\\over")) continue;
    const Span place = lexemes[i].span;
    const std::optional<std::size_t> opening = openingAround(lexemes, i);
    const std::size_t first = opening ? *opening + 1 : 0;
    insertAt(lexemes, opening ? closingOf(lexemes, *opening) : lexemes.size(), markAt("}", place));
    lexemes[i] = markAt("{", place);
    insertAt(lexemes, i, markAt("}", place));
    insertAt(lexemes, first, markAt("{", place));
    insertAt(lexemes, first, markAt("\\frac", place));
  }
}

// {\rm d} is d, and the {} of x{}^2 is nothing.
void dropIdleBraces(Lexemes& lexemes) {
  for (std::size_t i = 0; i + 1 < lexemes.size(); ++i) {
    if (!lexemes[i].is("{")) continue;
    if (lexemes[i + 1].is("}")) {
      eraseAt(lexemes, i--, 2);
    } else if (lexemes[i + 1].upright && lexemes[i + 1].text == "d" && lexemeAt(lexemes, i + 2).is("}") &&
               i > 0 && !lexemes[i - 1].is("\\frac _")) {
      eraseAt(lexemes, i + 2);
      eraseAt(lexemes, i);
    }
  }
}

void mergeVariants(Lexemes& lexemes, const Lexicon& lexicon) {
  std::set<std::string, std::less<>> used;
  for (const Lexeme& lexeme : lexemes) {
    if (lexeme.kind != Kind::word) continue;
    for (const Character& character : lexeme.characters) used.insert(character.spelling);
  }
  for (Lexeme& lexeme : lexemes) {
    if (lexeme.kind != Kind::word || lexeme.upright) continue;
    lexeme.text.clear();
    for (Character& character : lexeme.characters) {
      const std::string plain(plainVariantOf(character.spelling));
      if (!plain.empty() && !used.contains(plain) && !lexicon.isStem(character.spelling))
        character.spelling = plain;
      lexeme.text += character.spelling;
    }
  }
}

class Differentials {
 public:
  Differentials(Lexemes& lexemes, const Lexicon& lexicon, Attempt& attempt)
      : lexemes_(lexemes), lexicon_(lexicon), attempt_(attempt) {}

  void mark() {
    for (std::size_t i = 0; i < lexemes_.size(); ++i) {
      if (at(i).is("\\frac") && at(i + 1).is("{") && startsWithD(i + 2)) {
        const std::size_t below = closingOf(lexemes_, i + 1) + 1;
        if (at(below).is("{")) markPair(i + 2, below + 1);
      } else if (at(i).is("\\frac") && at(i + 1).isWord("d") && at(i + 2).is("{") && at(i + 3).isWord("dt")) {
        insertAt(lexemes_, i + 2, markAt("}", at(i + 1).span));
        insertAt(lexemes_, i + 1, markAt("{", at(i).span));
        markPair(i + 2, i + 5);
      } else if (startsWithD(i)) {
        const std::size_t slash = endOfNumerator(i);
        if (at(slash).is("/")) markPair(i, slash + 1);
      }
    }
  }

 private:
  [[nodiscard]] const Lexeme& at(std::size_t index) const { return lexemeAt(lexemes_, index); }

  [[nodiscard]] bool startsWithD(std::size_t index) const {
    const Lexeme& word = at(index);
    if (word.kind != Kind::word || word.characters[0].spelling != "d") return false;
    if (word.text == "d") return !at(index + 1).is("_");
    return !word.text.starts_with("delta") && isLatin(word.text[1]) && lexicon_.find(word.text).empty();
  }

  [[nodiscard]] std::size_t pastScript(std::size_t index, std::string_view script) const {
    return at(index).is(script) ? closingOf(lexemes_, index + 1) + 1 : index;
  }

  // Past d, dx, d²x₁, dx(t) or d(x + y).
  [[nodiscard]] std::size_t endOfNumerator(std::size_t index) const {
    std::size_t next = index + 1;
    if (at(index).text == "d") {
      next = pastScript(next, "^");
      while (at(next).is("\\vec \\dot")) ++next;
      if (at(next).kind == Kind::word || at(next).is("{")) next = closingOf(lexemes_, next) + 1;
    }
    while (at(next).is("'")) ++next;
    next = pastScript(next, "_");
    return at(next).is("(") ? closingOf(lexemes_, next) + 1 : next;
  }

  void markPair(std::size_t above, std::size_t below) {
    if (!startsWithD(below)) return;
    const bool apart = at(below).text == "d";
    if (apart && at(below + 1).kind != Kind::word && !at(below + 1).is("\\dot {")) return;
    const std::string variable = apart ? at(below + 1).text : at(below).text.substr(1);
    const std::string stem = variable.substr(0, variable.find_first_of("_0123456789"));
    if (stem.size() > 1 && greekLetter(stem) == 0 && !lexicon_.isStem(stem) && !at(below + 1).is("\\dot"))
      return;
    const Span place{at(above).span.start, at(below).span.end};
    if (variable != "t" && !lexicon_.find("d").empty() && !attempt_.decide(true, place)) return;
    for (const std::size_t index : {below, above}) {
      splitOffFirst(lexemes_, index);
      lexemes_[index].kind = Kind::mark;
      lexemes_[index].text = "\\d";
    }
  }

  Lexemes& lexemes_;
  const Lexicon& lexicon_;
  Attempt& attempt_;
};

}  // namespace

void rewriteLexemes(Lexemes& lexemes, const Lexicon& lexicon, Attempt& attempt) {
  rewriteOver(lexemes);
  dropIdleBraces(lexemes);
  mergeVariants(lexemes, lexicon);
  Differentials(lexemes, lexicon, attempt).mark();
}

}  // namespace la::notation
