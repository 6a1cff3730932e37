#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "expr/effort.hpp"
#include "language/scope.hpp"
#include "language/tuple.hpp"

namespace la {

// Of one range. Ranges inside one another are bounded by the `EffortLimit`.
constexpr double kMaxRange = 100'000;

// Elaborates a syntax tree: gives each node its value in the graph, children first. Functions, vectors and
// families end here. Its parts are in binder.cpp and bind_*.cpp.
class Binder {
 public:
  using Index = std::uint32_t;
  // Gets the indices' values, in order.
  using Visit = std::function<void(const std::vector<double>&)>;

  Binder(const ParsedFormula& formula, const Scope& scope);

  Tuple bind() { return bindTree(static_cast<Index>(tree_.size() - 1)); }
  // Runs through the ranges or lone indices that are a node's children from `first` on. False if a bound is
  // not known yet.
  bool forEachIndex(const SyntaxNode& node, std::size_t first, const Visit& visit);
  [[nodiscard]] std::string memberName(const SyntaxNode& member, const std::vector<double>& indices) const;

  static Tuple expand(const OwnFunction& function, const std::vector<Tuple>& arguments, const Scope& scope,
                      const Binder* caller);

 private:
  // An index or an argument. It hides the model's name.
  struct Local {
    std::string name;
    Tuple value;
    bool isIndex = false;
  };
  // No value if the name means nothing.
  struct Found {
    std::optional<Tuple> value;
    NameKind kind = NameKind::varying;
  };
  // Binding this may be undone by an `if` that does not take its branch.
  struct MissingMember : ScenarioError {
    explicit MissingMember(const ScenarioError& error) : ScenarioError(error) {}
  };

  // binder.cpp
  Tuple bindTree(Index root);
  Tuple bindNode(const SyntaxNode& node);
  [[noreturn]] void fail(Span span, const std::string& reason) const;
  void warn(const std::string& reason) const;
  [[nodiscard]] std::string text(Span span) const;
  [[nodiscard]] const SyntaxNode& child(const SyntaxNode& node, std::size_t index = 0) const {
    return tree_[node.children[index].node];
  }
  [[nodiscard]] const Tuple& operand(const SyntaxNode& node, std::size_t index = 0) const {
    return bound_[node.children[index].node];
  }
  // Each refuses an operand of another size.
  [[nodiscard]] Tuple sized(const SyntaxNode& node, std::size_t index, std::size_t size) const;
  [[nodiscard]] Expr number(const SyntaxNode& node, std::size_t index = 0) const {
    return sized(node, index, 1)[0];
  }
  // The size that the operands from `first` on share.
  [[nodiscard]] std::size_t commonSize(const SyntaxNode& node, std::size_t first = 0) const;

  // bind_names.cpp
  [[nodiscard]] const Local* local(std::string_view name) const;
  Meaning meaningOf(const std::string& name);
  Found lookUp(const std::string& name);
  Found lookUpComponent(const std::string& name);
  Tuple bindName(const SyntaxNode& node);
  [[noreturn]] void refuseUnknown(const SyntaxNode& node);
  Tuple bindMember(const SyntaxNode& node);
  [[noreturn]] void refuseMember(const SyntaxNode& node, const std::vector<double>& indices);
  [[nodiscard]] std::string familyOf(const SyntaxNode& member) const;
  [[nodiscard]] double valueNow(Expr formula, Span span) const;
  std::optional<double> wholeNumber(Index node);
  bool forEachIndex(const SyntaxNode& node, std::size_t next, std::vector<double>& indices,
                    const Visit& visit);

  // bind_operators.cpp
  [[nodiscard]] Tuple bindSum(const SyntaxNode& node) const;
  Tuple bindProduct(const SyntaxNode& node);
  [[nodiscard]] Tuple multiplyVectors(const SyntaxNode& node) const;
  [[nodiscard]] Tuple multiply(const Tuple& left, const SyntaxNode& node, std::size_t index) const;
  [[nodiscard]] Tuple bindPower(const SyntaxNode& node) const;
  [[nodiscard]] Tuple bindTimeDerivative(const SyntaxNode& node) const;
  [[nodiscard]] Tuple bindComponent(const SyntaxNode& node) const;
  [[nodiscard]] Tuple bindComparison(const SyntaxNode& node) const;
  Tuple bindJunction(const SyntaxNode& node);
  void checkArgumentList(const SyntaxNode& before, const SyntaxNode& bracket);
  void checkFunctionNotation(const SyntaxNode& before, const SyntaxNode& bracket);

  // bind_calls.cpp
  [[nodiscard]] Tuple bindCall(const SyntaxNode& node) const;
  [[nodiscard]] Tuple bindVectorCall(const SyntaxNode& node) const;
  [[nodiscard]] Tuple bindPartial(const SyntaxNode& node) const;
  [[nodiscard]] Tuple bindMeasure(const SyntaxNode& node) const;
  Tuple bindOwnCall(const SyntaxNode& node);
  Tuple bindSlope(const SyntaxNode& node, const OwnFunction& function);
  Tuple bindChoice(const SyntaxNode& node);
  Tuple bindSeries(const SyntaxNode& node);

  // bind_terms.cpp
  void logTerms(const SyntaxNode& node, const Tuple& value) const;

  EffortLimit limit_;
  const ParsedFormula& formula_;
  const SyntaxTree& tree_;
  const Scope& scope_;
  Graph& graph_;
  const Binder* caller_ = nullptr;  // where this is a function's body
  int depth_ = 0;
  bool hasVectors_;
  std::vector<Local> locals_;
  std::unordered_map<std::string, Meaning> meanings_;
  std::vector<Tuple> bound_;
};

}  // namespace la
