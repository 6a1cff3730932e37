#include "expr/functions.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

#include "expr/calculus.hpp"
#include "expr/conditions.hpp"
#include "expr/operators.hpp"
#include "expr/over_time.hpp"

namespace la {
namespace {

using Form = NamedFunction::Form;

Expr ofOrderZero(Op op, Expr m) { return m.graph().apply(op, m, m.graph().constant(0)); }

constexpr auto kFunctions = std::to_array<NamedFunction>({
    {"sin", Op::sin},
    {"cos", Op::cos},
    {"tan", Op::tan},
    {"sec", Op::cos, Form::reciprocal},
    {"csc", Op::sin, Form::reciprocal},
    {"cot", Op::tan, Form::cotangent},
    {"sinh", Op::sinh},
    {"cosh", Op::cosh},
    {"tanh", Op::tanh},
    {"sech", Op::cosh, Form::reciprocal},
    {"csch", Op::sinh, Form::reciprocal},
    {"coth", Op::tanh, Form::reciprocal},
    {"asin", Op::asin},
    {"acos", Op::acos},
    {"atan", Op::atan},
    {"asec", Op::acos, Form::ofReciprocal},
    {"acsc", Op::asin, Form::ofReciprocal},
    {"acot", Op::atan, Form::ofReciprocal},
    {"asinh", Op::asinh},
    {"acosh", Op::acosh},
    {"atanh", Op::atanh},
    {"asech", Op::acosh, Form::ofReciprocal},
    {"acsch", Op::asinh, Form::ofReciprocal},
    {"acoth", Op::atanh, Form::ofReciprocal},
    {"atan2", Op::atan2, Form::pair},
    {"exp", Op::exp},
    {"log", Op::log},
    {"log10", Op::log, Form::decimalLog},
    {"sqrt", Op::sqrt},
    {"pow", Op::power, Form::pair},
    {"abs", Op::abs},
    {"sign", Op::sign},
    {"min", Op::min, Form::several},
    {"max", Op::max, Form::several},
    {"if", Op::gate, Form::composed, 3, [](const Expr* x) { return choose(x[0], x[1], x[2]); }},
    {"step", Op::step, Form::composed, 1, [](const Expr* x) { return atMost(x->graph().constant(0), *x); }},
    {"floor", Op::floor, Form::composed, 1, [](const Expr* x) { return floorOf(*x); }},
    {"ceil", Op::floor, Form::composed, 1, [](const Expr* x) { return -floorOf(-*x); }},
    {"mod", Op::floor, Form::composed, 2, [](const Expr* x) { return modulo(x[0], x[1]); }},
    {"clamp", Op::min, Form::composed, 3, [](const Expr* x) { return min(max(x[0], x[1]), x[2]); }},
    {"erf", Op::erf},
    {"ellipk", Op::ellipk, Form::composed, 1, [](const Expr* x) { return ofOrderZero(Op::ellipk, *x); }},
    {"ellipe", Op::ellipe, Form::composed, 1, [](const Expr* x) { return ofOrderZero(Op::ellipe, *x); }},
    {"initial", Op::symbol, Form::composed, 1, [](const Expr* x) { return initialOf(*x); }},
    {"integral", Op::symbol, Form::composed, 1, [](const Expr* x) { return integralOf(*x); }},
    {"diff", Op::symbol, Form::derivative},
});

constexpr auto kAliases = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"ln", "log"}, {"sgn", "sign"}, {"cosec", "csc"}, {"cosech", "csch"}});

const NamedFunction* byOwnName(std::string_view name) {
  for (const auto& [alias, own] : kAliases) {
    if (name == alias) name = own;
  }
  for (const NamedFunction& function : kFunctions) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

}  // namespace

std::string_view functionName(Op op) {
  // The plain form of each operation comes before those derived from it.
  return std::find_if(kFunctions.begin(), kFunctions.end(),
                      [&](const NamedFunction& f) { return f.op == op; })
      ->name;
}

bool NamedFunction::accepts(std::size_t argumentCount) const {
  if (form == Form::several) return argumentCount >= 2;
  return argumentCount == (form == Form::pair || form == Form::derivative ? 2 : count);
}

std::string_view NamedFunction::arity() const {
  if (accepts(1)) return "one argument";
  if (!accepts(2)) return "three arguments";
  return accepts(3) ? "two or more arguments" : "two arguments";
}

Expr NamedFunction::apply(std::span<const Expr> arguments) const {
  Expr x = arguments[0];
  Graph& graph = x.graph();
  switch (form) {
    case Form::plain: return graph.apply(op, x);
    case Form::reciprocal: return 1 / graph.apply(op, x);
    case Form::ofReciprocal: return graph.apply(op, 1 / x);
    case Form::cotangent: return cos(x) / sin(x);
    case Form::decimalLog: return log(x) / std::numbers::ln10;
    case Form::composed: return compose(arguments.data());
    case Form::derivative: return derivative(x, arguments[1]);
    default:
      for (const Expr next : arguments.subspan(1)) x = graph.apply(op, x, next);
      return x;
  }
}

const NamedFunction* findFunction(std::string_view name) {
  for (const std::string_view inverse : {"arc", "ar"}) {
    if (!name.starts_with(inverse)) continue;
    const NamedFunction* forward = byOwnName(name.substr(inverse.size()));
    if (name == "arctan2") return byOwnName("atan2");
    if (forward != nullptr) return byOwnName("a" + std::string(forward->name));
  }
  return byOwnName(name);
}

std::vector<std::string> functionNames() {
  std::vector<std::string> names{"ln", "arcsin", "arccos", "arctan"};
  for (const NamedFunction& function : kFunctions) names.emplace_back(function.name);
  return names;
}

}  // namespace la
