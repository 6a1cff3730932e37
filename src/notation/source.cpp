#include "notation/source.hpp"

#include <algorithm>

#include "language/unicode.hpp"
#include "notation/spellings.hpp"

namespace la::notation {
namespace {

std::u32string plainSpelling(char32_t character, std::string_view rest) {
  // In a JSON string, a lone backslash turns \frac, \beta and \theta into control characters.
  if (character == '\f' && rest.starts_with("rac")) return U"\\f";
  if (character == '\b') return U"\\b";
  if (character == '\t' && (rest.starts_with("heta") || rest.starts_with("frac"))) return U"\\t";
  if (character == U'ℒ') return U"L";
  if (character == U'ℋ') return U"H";
  if (character == U'‖') return U"|";
  if (character == U'𝜕') return U"∂";
  if (character == U'⋅' || character == U'∙') return U"·";
  if (isInvisible(character)) return {};
  const bool kept = character == '\n' || character == U'·' || character == U'×';
  return {kept ? character : plainCharacter(character)};
}

}  // namespace

Source::Source(const Attempt& attempt) {
  std::size_t units = 0;
  for (std::size_t byte = 0; byte < attempt.text.size();) {
    const char32_t character = nextCharacter(attempt.text, byte);
    characters_ += plainSpelling(character, attempt.text.substr(byte));
    offsets_.resize(characters_.size(), units);
    units += character > 0xFFFF ? 2 : 1;
  }
  offsets_.push_back(units);
  if (attempt.dialect.mathematica) replaceNamedCharacters(attempt);
}

void Source::replaceNamedCharacters(const Attempt& attempt) {
  std::u32string characters;
  std::vector<std::size_t> offsets;
  while (!atEnd()) {
    offsets.push_back(offset());
    if (!accept("\\[")) {
      characters += take();
      continue;
    }
    const std::string name = letters();
    skip(name.size());
    characters += accept("]") ? namedCharacter(name) : 0;
    if (characters.back() == 0)
      attempt.fail(since(offsets.back()), "this character has no meaning in a formula");
  }
  offsets.push_back(offset());
  characters_ = std::move(characters);
  offsets_ = std::move(offsets);
  position_ = 0;
}

bool Source::at(std::string_view ascii) const {
  for (std::size_t i = 0; i < ascii.size(); ++i) {
    if (peek(i) != static_cast<char32_t>(ascii[i])) return false;
  }
  return true;
}

std::string Source::letters(std::size_t ahead) const {
  std::string word;
  for (; isLatin(peek(ahead)); ++ahead) word += static_cast<char>(peek(ahead));
  return word;
}

char32_t Source::take() {
  const char32_t character = peek();
  skip(1);
  return character;
}

void Source::skip(std::size_t count) { position_ = std::min(position_ + count, characters_.size()); }

bool Source::accept(std::string_view ascii) {
  if (!at(ascii)) return false;
  skip(ascii.size());
  return true;
}

void Source::skipSpaces() {
  while (atAny(U" \n")) skip(1);
}

void Source::skipPast(std::string_view ascii) {
  while (!atEnd() && !accept(ascii)) skip(1);
}

std::string Source::takeBraced() {
  skipSpaces();
  std::string inside;
  if (!accept("{")) return inside;
  for (int depth = 1; !atEnd();) {
    const char32_t next = take();
    depth += int{next == '{'} - int{next == '}'};
    if (depth == 0) break;
    appendUtf8(inside, next);
  }
  return inside;
}

}  // namespace la::notation
