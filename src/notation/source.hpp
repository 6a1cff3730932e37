#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notation/attempt.hpp"

namespace la::notation {

// A place in a text whose typographic variants have been made plain.
class Source {
 public:
  explicit Source(const Attempt& attempt);

  [[nodiscard]] bool atEnd() const { return position_ >= characters_.size(); }
  [[nodiscard]] char32_t peek(std::size_t ahead = 0) const {
    return position_ + ahead < characters_.size() ? characters_[position_ + ahead] : 0;
  }
  [[nodiscard]] char32_t before() const { return position_ > 0 ? characters_[position_ - 1] : 0; }
  [[nodiscard]] bool atAny(std::u32string_view set, std::size_t ahead = 0) const {
    return set.find(peek(ahead)) != set.npos;
  }
  [[nodiscard]] bool at(std::string_view ascii) const;
  // In UTF-16 units of the text as it was given.
  [[nodiscard]] std::size_t offset() const { return offsets_[position_]; }
  [[nodiscard]] Span since(std::size_t start) const { return {start, offset()}; }
  // The Latin letters that begin `ahead` of here.
  [[nodiscard]] std::string letters(std::size_t ahead = 0) const;

  char32_t take();
  void skip(std::size_t count);
  bool accept(std::string_view ascii);
  void skipSpaces();
  // Up to and with `ascii`, or to the end.
  void skipPast(std::string_view ascii);
  // What the braces here hold, if there are any.
  std::string takeBraced();

 private:
  void replaceNamedCharacters(const Attempt& attempt);

  std::u32string characters_;
  std::vector<std::size_t> offsets_;  // of each character, and then the length
  std::size_t position_ = 0;
};

}  // namespace la::notation
