#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "notation/translate.hpp"

namespace la::notation {

struct DottedName {
  std::string name;
  int dots = 0;
};

// Finds declared names by the ways in which other notations write them.
class Lexicon {
 public:
  explicit Lexicon(const Vocabulary& declared);

  // The names that `written` may be: m_1 finds m1, x_box finds box_x, and thetadot1 finds theta1 with a dot.
  // Typeset, m1 and m_1 look the same, so neither is then preferred.
  [[nodiscard]] std::vector<DottedName> find(const std::string& written, bool typeset = false) const;
  // For a word that has no other reading: px finds p_x, and p the only momentum.
  [[nodiscard]] std::vector<DottedName> findLoosely(const std::string& written) const;
  // Whether a subscript or an index can make a declared name of it.
  [[nodiscard]] bool isStem(const std::string& written) const { return stems_.contains(written); }
  // What is declared of it, or of its family or vector. Null for an unknown or doubtful name.
  [[nodiscard]] const DeclaredName* declarationOf(const std::string& written) const;
  [[nodiscard]] bool has(const std::string& written, NameRole role) const;
  [[nodiscard]] bool isFamily(const std::string& written) const;
  // The r_x of a family of vectors r.
  [[nodiscard]] bool isComponentOfFamily(const std::string& written) const;

  const Vocabulary& vocabulary;

 private:
  [[nodiscard]] std::vector<std::string> findUndotted(const std::string& written, bool typeset) const;
  [[nodiscard]] const DeclaredName* exactly(const std::string& name) const;

  std::map<std::string, std::set<std::string>> byLook_;  // by their TeX, and without their underscores
  std::set<std::string> stems_;
};

// xdot, x_dot, thetadot1 and x_ddot, without their dots.
DottedName withoutDotWords(std::string written);
// The name for something that is not declared yet: theta_1 is theta1.
std::string newName(std::string written);

}  // namespace la::notation
