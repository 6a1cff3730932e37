// Tells the `TermLog` which terms must agree in their units.

#include "language/binder.hpp"
#include "language/term_log.hpp"

namespace la {

void Binder::logTerms(const SyntaxNode& node, const Tuple& value) const {
  const bool alike = node.kind == SyntaxKind::sum || node.kind == SyntaxKind::equation ||
                     node.kind == SyntaxKind::comparison || node.kind == SyntaxKind::choice;
  if (!alike && node.kind != SyntaxKind::power && node.kind != SyntaxKind::call) return;
  const TermLog::Source source{formula_.field, formula_.text};
  // A condition, and the base of a power, may have any unit.
  const std::size_t first = node.kind == SyntaxKind::choice || node.kind == SyntaxKind::power ? 1 : 0;
  for (std::size_t part = 0; part < value.size(); ++part) {
    std::vector<WrittenTerm> terms;
    for (std::size_t i = first; i < node.children.size(); ++i) {
      if (part < operand(node, i).size()) terms.push_back({operand(node, i)[part], child(node, i).span});
    }
    if (node.kind == SyntaxKind::call) {
      TermLog::addCall(node.name, std::move(terms), source);
    } else {
      TermLog::add(alike ? Demand::alike : Demand::pure, std::move(terms), source);
    }
  }
}

}  // namespace la
