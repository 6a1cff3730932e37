#pragma once

#include "notation/mend.hpp"
#include "notation/paste_lines.hpp"
#include "notation/paste_names.hpp"

namespace la {

// The lines of a pasted text in our notation, and which of them gives the field's formula.
class PastedText {
 protected:
  struct Line {
    std::string name;
    PastedLine pasted;
    NameList readings = {};
  };

  PastedText(const std::string& text, std::string field, const Vocabulary& vocabulary);

  [[nodiscard]] bool isDynamics() const;
  [[nodiscard]] bool defines(std::string_view name) const;
  [[noreturn]] void refuse(const Line& line) const;

  std::string field_;
  const Vocabulary& declared_;
  Vocabulary vocabulary_;  // with the text's own names
  Statement statement_;
  std::vector<Line> lines_;
  std::size_t main_ = 0;  // the line that gives the field's formula; past the last if none does
  NameList moving_;       // written as functions of t
  NameList vectors_;

 private:
  void declareSymbols(const NameList& symbols);
  void declareMomenta();
  [[nodiscard]] std::size_t lastNamed(std::string_view names) const;
  void chooseMain();
  void chooseDynamics();
  void chooseByEnergies();
  void dropArguments(const std::string& left);
  void translate(Line& line);
};

}  // namespace la
