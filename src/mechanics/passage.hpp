#pragma once

#include <initializer_list>
#include <optional>

#include "expr/text.hpp"
#include "mechanics/model.hpp"

namespace la {

struct Passage {
  std::string title;
  std::vector<std::string> equations;  // as text that the parser reads
  std::string note;
  std::vector<std::string> ranges = {};  // if there are any, one for each equation, as in "i=2..9" or ""
  std::size_t abbreviations = 0;         // so many of the last equations define names for the others
};

// A force that has a name but no formula, and what multiplies it.
struct NamedForce {
  std::string name;
  Expr factor;
};

struct Line {
  Expr left;
  std::string name;  // in place of `left`
  Expr right;
  std::vector<NamedForce> forces = {};  // added to `right`
};

// In symbols and operations. A line past the first is long; a passage past the second is cut short.
constexpr double kReadableLine = 200;
constexpr double kReadablePassage = 3000;

// The first of some equal formulas if it is short, and otherwise the shortest once abbreviated.
Expr mostReadable(std::initializer_list<Expr> forms);
// With like terms together, where that reads better.
Expr tidy(Expr formula);

// Writes passages that are read together: an abbreviation is defined in the first that needs it.
class PassageWriter {
 public:
  explicit PassageWriter(const Model& model);

  [[nodiscard]] bool fits(const std::vector<Line>& lines) const;
  // The lines must fit.
  Passage write(std::string title, const std::vector<Line>& lines, std::string note = "");
  // The same, or only a note that they do not.
  Passage writeIfFits(std::string title, const std::vector<Line>& lines, std::string note = "");

 private:
  struct Plan {
    bool abbreviates = false;
    std::vector<Expr> named;  // the parts that get new names
    double size = 0;
  };

  [[nodiscard]] Plan planFor(const std::vector<Line>& lines) const;
  std::string nameFor(Expr part);

  const Model& model_;
  Abbreviations own_;  // the model's definitions
  Abbreviations names_;
  int count_ = 0;
};

}  // namespace la
