#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "language/lexer.hpp"
#include "notation/dialect.hpp"

namespace la::notation {

// One pass over a text. Wherever the text can be read in several ways, the pass asks `choose`, and goes on as
// if there were no doubt. Passes with other answers then give the other readings.
class Attempt {
 public:
  struct Fork {
    std::size_t ways = 0;
    std::size_t taken = 0;
    Span place;
  };

  // Past the given answers, it takes the first way, which is the likeliest.
  Attempt(std::string_view source, std::vector<std::size_t> answers)
      : text(source), dialect(dialectOf(source)), answers_(std::move(answers)) {}

  // Doubts about one `subject`, such as a word, all get the same answer.
  std::size_t choose(std::size_t ways, Span place, const std::string& subject = {}) {
    if (ways < 2) return 0;
    if (const auto known = settled_.find(subject); known != settled_.end() && known->second < ways)
      return known->second;
    const std::size_t taken = forks_.size() < answers_.size() ? answers_[forks_.size()] : 0;
    forks_.push_back({ways, taken, place});
    if (!subject.empty()) settled_[subject] = taken;
    return taken;
  }
  // A doubt between yes and no.
  bool decide(bool likelier, Span place, const std::string& subject = {}) {
    return (choose(2, place, subject) == 0) == likelier;
  }

  [[nodiscard]] const std::vector<Fork>& forks() const { return forks_; }
  [[noreturn]] void fail(Span place, const std::string& reason) const {
    throw formulaError(text, place, reason);
  }

  std::string_view text;
  Dialect dialect;

 private:
  std::vector<std::size_t> answers_;
  std::vector<Fork> forks_;
  std::map<std::string, std::size_t> settled_;
};

}  // namespace la::notation
