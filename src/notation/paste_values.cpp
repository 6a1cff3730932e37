#include "notation/paste_values.hpp"

#include <algorithm>
#include <cctype>

#include "expr/error.hpp"
#include "notation/mend_words.hpp"

namespace la {
namespace {

// R and M are larger than r and m, so that R - r and M - m are not 0.
std::string standardValue(const std::string& name, const std::vector<NamedText>& parameters) {
  if (name == "g") return "9.81";
  std::string small = name;
  small[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(small[0])));
  const bool hasSmallTwin =
      small != name && name != "G" && std::ranges::any_of(parameters, [&](const NamedText& other) {
        return other.name == small || (name == "R" && other.name == "a");
      });
  return hasSmallTwin ? "2" : "1";
}

struct Use {
  bool plain = false;  // without a dot
  bool angle = false;
};

void noteUse(Use& use, const std::string& name, const Words& words) {
  std::size_t waveEnd = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (isOneOf(words[i].name, "sin cos tan cot")) waveEnd = std::max(waveEnd, words.factorEnd(i));
    if (words[i].name != name) continue;
    use.plain = true;
    use.angle = use.angle || i < waveEnd;
  }
}

}  // namespace

// No two coordinates start alike, as bodies that coincide or a spring at rest would not move. A coordinate
// that the formulas lack gets a speed, and so does the second of two lengths, lest an orbit be a plunge.
void chooseValues(Proposal& proposal) {
  for (NamedText& parameter : proposal.parameters) {
    if (parameter.text.empty()) parameter.text = standardValue(parameter.name, proposal.parameters);
  }
  std::vector<Words> formulas{Words(proposal.formula)};
  formulas.reserve(proposal.definitions.size() + 1);
  for (const NamedText& definition : proposal.definitions) formulas.emplace_back(definition.text);
  int angles = 0;
  int lengths = 0;
  for (const std::string& name : proposal.coordinates) {
    Use use;
    for (const Words& words : formulas) noteUse(use, name, words);
    const std::string rate = proposal.field == "model.hamiltonian" ? "p_" + name : name + "_dot";
    if (use.angle) {
      proposal.initial.push_back({name, roughly(40 + 15 * angles++) + " deg"});
    } else if (use.plain) {
      const bool radius = name == "r" || name == "rho";
      proposal.initial.push_back({name, radius ? "1" : roughly(0.5 + 0.3 * lengths)});
      if (++lengths == 2) proposal.initial.push_back({rate, "0.8"});
    } else {
      proposal.initial.push_back({rate, "0.8"});
    }
  }
}

}  // namespace la
