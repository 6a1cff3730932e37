#include "notation/paste.hpp"

#include <algorithm>

#include "expr/functions.hpp"
#include "language/names.hpp"
#include "language/unicode.hpp"
#include "notation/mend.hpp"
#include "notation/mend_fields.hpp"
#include "notation/mend_slips.hpp"
#include "notation/mend_words.hpp"
#include "notation/paste_values.hpp"
#include "notation/pasted_text.hpp"

namespace la {
namespace {

constexpr std::size_t kMostProposals = 4;

bool hasMotion(const Vocabulary& vocabulary) {
  return std::ranges::any_of(vocabulary.names,
                             [](const auto& entry) { return entry.second.role == NameRole::varying; });
}

class PasteReader : PastedText {
 public:
  PasteReader(const std::string& text, std::string field, const Vocabulary& vocabulary)
      : PastedText(text, std::move(field), vocabulary) {}

  // The likeliest, and then each other reading of one line.
  [[nodiscard]] std::vector<Proposal> proposals() const {
    if (lines_.empty()) return {};
    std::vector<Proposal> all{propose(main_, 0)};
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      for (std::size_t k = 1; k < lines_[i].readings.size() && all.size() < kMostProposals; ++k) {
        if (!isListed(all[0].leftOut, lines_[i].pasted.whole)) all.push_back(propose(i, k));
      }
    }
    return all;
  }

 private:
  // Each name's last formula, and the field's under the empty name. `T = T + more` adds to the T before it.
  [[nodiscard]] std::vector<NamedText> formulasWith(std::size_t varied, std::size_t reading) const {
    std::vector<NamedText> formulas;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Line& line = lines_[i];
      if (i != main_ && line.name.empty()) continue;
      std::string formula = line.readings.empty() ? "" : line.readings[i == varied ? reading : 0];
      const auto before = std::ranges::find(formulas, line.name, &NamedText::name);
      const bool known = before != formulas.end() && !line.name.empty();
      // A later line does not change the field's formula: it gives a value, or goes on to other things.
      if (known && i > main_) continue;
      if (known && !(i == main_ && basesIn(before->text).empty())) {
        const bool usesOld = Words(formula).uses(line.name);
        formula =
            usesOld && before->text.empty() ? "" : renamed(formula, line.name, "(" + before->text + ")");
        checkLength(formula);
        formulas.erase(before);
      }
      formulas.push_back({i == main_ ? "" : line.name, formula});
    }
    spellOutRates(formulas);
    return formulas;
  }

  // After x_dot = l cos(theta) theta_dot, an x_dot is that formula. No definition may have such a name.
  static void spellOutRates(std::vector<NamedText>& formulas) {
    for (const NamedText& rate : formulas) {
      if (splitDots(rate.name).order == 0 || canonicalName(rate.text) == rate.name) continue;
      if (!rate.text.empty() && basesIn(rate.text).empty()) continue;
      for (NamedText& formula : formulas) {
        if (!isListed(variablesIn(formula.text), rate.name) || &formula == &rate) continue;
        formula.text = rate.text.empty() ? "" : renamed(formula.text, rate.name, "(" + rate.text + ")");
        checkLength(formula.text);
      }
    }
  }

  // What the field's formula needs, directly or not.
  [[nodiscard]] NameList neededNames(const std::vector<NamedText>& formulas) const {
    NameList needed{""};
    for (const NamedText& formula : formulas) {
      if (main_ == lines_.size() && splitDots(formula.name).order == 0) listOnce(needed, formula.name);
    }
    for (std::size_t i = 0; i < needed.size(); ++i) {
      const auto found = std::ranges::find(formulas, needed[i], &NamedText::name);
      if (found == formulas.end()) continue;
      if (found->text.empty()) {
        const auto unread = [&](const Line& line) {
          return line.name == found->name && line.readings.empty();
        };
        auto line = i == 0 && lines_[main_].readings.empty() ? lines_.begin() + main_
                                                             : std::ranges::find_if(lines_, unread);
        if (line == lines_.end())
          line = std::ranges::find_if(lines_, [](const Line& other) { return other.readings.empty(); });
        refuse(*line);
      }
      for (const std::string& name : basesIn(found->text)) listOnce(needed, name);
    }
    return needed;
  }

  // A name with a dot moves.
  [[nodiscard]] NameList coordinatesAmong(const NameList& needed,
                                          const std::vector<NamedText>& formulas) const {
    NameList moving;
    for (const NamedText& formula : formulas) {
      if (!isListed(needed, formula.name)) continue;
      const bool primedBracket = Words(formula.text).has('\'');
      for (const std::string& name : variablesIn(formula.text)) {
        if (splitDots(name).order > 0 || (primedBracket && isListed(moving_, name)))
          listOnce(moving, std::string(splitDots(name).base));
      }
    }
    addHiddenMovers(moving, formulas);
    NameList coordinates;
    for (const std::string& name : needed) {
      const auto formula = std::ranges::find(formulas, name, &NamedText::name);
      const bool free = formula == formulas.end() || basesIn(formula->text).empty();
      if (free && isListed(moving, name) && !isKnownName(name, declared_)) coordinates.push_back(name);
    }
    return coordinates;
  }

  // With x = s + l sin(theta) and an x', nothing but their spelling tells s and theta from l.
  void addHiddenMovers(NameList& moving, const std::vector<NamedText>& formulas) const {
    for (std::size_t i = 0; i < moving.size(); ++i) {
      const auto definition = std::ranges::find(formulas, moving[i], &NamedText::name);
      if (definition == formulas.end()) continue;
      for (const std::string& name : basesIn(definition->text)) {
        const auto inner = std::ranges::find(formulas, name, &NamedText::name);
        const bool guessed =
            isListed(moving_, name) || (isCoordinateLike(name) && !vocabulary_.names.contains(name));
        if (inner == formulas.end() ? guessed : !basesIn(inner->text).empty()) listOnce(moving, name);
      }
    }
  }

  // p_x, px, and the p or p1 that goes with q or q1, as our p_x, p_q and p_q1.
  void nameMomenta(std::vector<NamedText>& formulas, NameList& coordinates) const {
    const NameList needed = neededNames(formulas);
    for (const std::string& name : needed) {
      if (!name.starts_with('p') || defines(name) || isKnownName(name, declared_) || isCoordinateLike(name))
        continue;
      const std::string index = name.substr(1);
      const std::string coordinate = partnerOf(index, needed);
      if (coordinate.empty()) continue;
      if (!isKnownName(coordinate, declared_)) listOnce(coordinates, coordinate);
      for (NamedText& formula : formulas) formula.text = renamed(formula.text, name, "p_" + coordinate);
    }
  }

  [[nodiscard]] std::string partnerOf(const std::string& index, const NameList& names) const {
    const auto exists = [&](const std::string& name) {
      return isListed(names, name) || declared_.names.contains(name);
    };
    if (index.find_first_not_of("_0123456789") != std::string::npos) {
      if (index.starts_with('_')) return index.substr(1);
      return exists(index) || isCoordinateLike(index) ? index : "";
    }
    for (const char* letter : {"q", "x", "theta", "phi", "y", "z", "r"}) {
      if (exists(letter + index)) return letter + index;
    }
    return "q" + index;
  }

  [[nodiscard]] Proposal propose(std::size_t varied, std::size_t reading) const {
    std::vector<NamedText> formulas = formulasWith(varied, reading);
    Proposal proposal{.field = field_};
    const bool hamiltonian = field_ == "model.hamiltonian";
    if (hamiltonian) nameMomenta(formulas, proposal.coordinates);
    const NameList needed = neededNames(formulas);
    for (const std::string& name : coordinatesAmong(needed, formulas)) listOnce(proposal.coordinates, name);
    for (const std::string& name : needed) {
      const bool given = std::ranges::find(formulas, name, &NamedText::name) != formulas.end();
      const bool momentum = hamiltonian && name.starts_with("p_");
      if (!given && !momentum && !isKnownName(name, declared_) && !isListed(proposal.coordinates, name))
        proposal.parameters.push_back({name, ""});
    }
    checkNewNames(proposal);
    NameList used;
    if (main_ < lines_.size() && !lines_[main_].readings.empty()) used = basesIn(lines_[main_].readings[0]);
    for (const NamedText& formula : formulas) {
      if (place(formula, needed, proposal)) used.push_back(formula.name);
    }
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Line& line = lines_[i];
      const bool replaced =
          i > main_ && std::ranges::find(lines_, line.name, &Line::name) != lines_.begin() + i;
      const bool restated =
          splitDots(line.name).order > 0 && !line.readings.empty() && !basesIn(line.readings[0]).empty();
      if (i != main_ && (line.name.empty() || replaced || (!isListed(used, line.name) && !restated)))
        proposal.leftOut.push_back(line.pasted.whole);
    }
    if (isDynamics() && !hasMotion(declared_) && proposal.coordinates.empty()) {
      throw ScenarioError(field_, hamiltonian
                                      ? "there is no momentum in this: that of x is p_x"
                                      : "nothing in this moves: write the velocity of x as x' or x_dot");
    }
    chooseValues(proposal);
    return proposal;
  }

  // A function that is never given, or a vector, would run as a plain number.
  void checkNewNames(const Proposal& proposal) const {
    for (const NamedText& parameter : proposal.parameters) {
      const std::string& name = parameter.name;
      if (isListed(moving_, name)) refuseFunction(name + "(t)");
      for (const Line& line : lines_) {
        if (!line.readings.empty() && isApplied(name, line)) refuseFunction(name + "(x)");
      }
    }
    for (const std::string& name : vectors_) {
      if (isKnownName(name, vocabulary_)) continue;
      throw ScenarioError(field_, name + " is a vector, and its size is not known: declare it first");
    }
  }

  // U(x) is, and m(x + y) is not.
  static bool isApplied(const std::string& name, const Line& line) {
    const auto written = [&](const char* bracket) {
      return line.pasted.right.find(name + bracket) != std::string::npos;
    };
    if (!written("(") && !written("[") && !written("\\left(")) return false;
    const Words words(line.readings[0]);
    bool multiplies = false;
    for (std::size_t i = 0; i < words.size(); ++i)
      multiplies =
          multiplies || (words[i].name == name && (words.beginsFactor(i + 1) || words[i + 1].mark == '*'));
    return isOneOf(name, "U V W Phi") || (!multiplies && words.uses(name) && isOneOf(name, "f F h u"));
  }

  [[noreturn]] void refuseFunction(const std::string& call) const {
    throw ScenarioError(field_, call + " is a function that is not given: add a line " + call + " = ...");
  }

  // False if the model has no use for it.
  bool place(const NamedText& formula, const NameList& needed, Proposal& proposal) const {
    const NameList uses = basesIn(formula.text);
    const auto isThere = [&](const std::string& name) {
      return isListed(needed, name) || isKnownName(name, declared_);
    };
    const bool fits = isListed(needed, formula.name) || (!uses.empty() && std::ranges::all_of(uses, isThere));
    if (formula.name.empty()) {
      proposal.formula = formula.text;
    } else if (!fits || formula.name == "t" || splitDots(formula.name).order > 0 ||
               isListed(proposal.coordinates, formula.name)) {
      return false;
    } else {
      (uses.empty() ? proposal.parameters : proposal.definitions).push_back(formula);
    }
    return true;
  }
};

}  // namespace

std::vector<Proposal> proposalsFor(const std::string& text, const std::string& field,
                                   const Vocabulary& vocabulary) {
  inField(field, [&] { checkLength(text); });
  if (field == "model.lagrangian" && pastedLines(text).lines.size() == 1) {
    ScenarioError error(field, "");
    if (explainNoLagrangian(error, text, vocabulary)) throw ScenarioError(error);
  }
  return inField(field, [&] { return PasteReader(text, field, vocabulary).proposals(); });
}

}  // namespace la
