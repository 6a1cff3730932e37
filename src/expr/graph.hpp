#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

namespace la {

class Graph;
struct Node;

enum class Op : std::uint8_t {
  constant,  // value
  symbol,
  sum,      // value + the sum of weight * operand; also a plain multiple of one operand
  product,  // the product of operand ^ weight, with whole weights
  power,    // two operands; the exponent is not a whole constant
  atan2,
  min,
  max,
  sqrt,  // from here on, one operand
  exp,
  log,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  abs,
  sign,
  // A formula's rounding depends on these numbers, so a new operation goes last.
  erf,
  step,     // 1 from 0 on. Its operand is a `sign`, which does the switching
  nearest,  // a whole number near its operand
  floor,    // from here on, two operands. The first is for printing, and the second is the value
  gate,     // a condition times a formula, which need not exist where that is 0
  ellipk,   // the second operand is the order of the derivative, a constant
  ellipe,
};

constexpr bool takesTwo(Op op) { return op < Op::sqrt || op >= Op::floor; }
// Constant between its jumps.
constexpr bool isFlat(Op op) { return op == Op::sign || (op >= Op::step && op <= Op::floor); }
// It has sides, and a step of the motion keeps to one.
constexpr bool hasSides(Op op) {
  return op == Op::min || op == Op::max || op == Op::abs || op == Op::sign || op == Op::nearest;
}

// What a symbol stands for. Each node knows the union of its symbols' roles.
using Roles = std::uint16_t;
namespace role {
constexpr Roles kParameter = 1;
constexpr Roles kDiscrete = 2;  // constant between events: a chart, a count of turns
constexpr Roles kTime = 4;
constexpr Roles kCoordinate = 8;
constexpr Roles kVelocity = 16;  // or a Hamiltonian's momentum
constexpr Roles kUnknown = 32;   // solved for at each instant: the state's rates, and multipliers
constexpr Roles kUnknownRate = 64;
constexpr Roles kAuxiliary = 128;       // a start name, or the variable along a drawn curve
constexpr Roles kState = 256;           // of first order, with a formula for its rate
constexpr Roles kIntegral = 512;        // a state that starts at 0, and whose rate is its source
constexpr Roles kInitial = 1024;        // its source's value at the start
constexpr Roles kSolvedInitial = 2048;  // one of those that needs the unknowns
constexpr Roles kDeclared = 8192;       // a state that the model names, whose rate is an unknown
constexpr Roles kVarying = kTime | kCoordinate | kVelocity | kUnknown | kUnknownRate | kState;
}  // namespace role

// A handle on a node. Equal formulas are one node, so == compares formulas.
class Expr {
 public:
  Expr() = default;
  explicit Expr(const Node* node) : node_(node) {}
  const Node* operator->() const { return node_; }
  explicit operator bool() const { return node_ != nullptr; }
  bool operator==(const Expr&) const = default;

  [[nodiscard]] Graph& graph() const;
  [[nodiscard]] Expr operand(std::size_t index = 0) const;
  [[nodiscard]] bool isConstant() const;
  [[nodiscard]] bool is(double constant) const;
  [[nodiscard]] bool uses(Roles roles) const;

 private:
  const Node* node_ = nullptr;
};

struct Operand {
  Expr expr;
  double weight = 1;
  bool operator==(const Operand&) const = default;
};

struct Node {
  Graph* graph = nullptr;
  std::vector<Operand> operands;
  double value = 0;
  std::uint64_t hash = 0;        // of the structure alone
  std::uint64_t symbolBits = 0;  // bit (index % 64) of each symbol inside
  std::uint32_t id = 0;          // operands have smaller ids
  std::uint32_t symbol = 0;      // a symbol's index; otherwise the first varying symbol inside
  Roles roles = 0;
  Op op = Op::constant;
  bool conditional = false;     // whether a step, a nearest or a gate is inside
  bool switching = false;       // whether an operation that `hasSides` is
  bool finite = true;           // whether every number inside is
  std::uint16_t mostTerms = 0;  // of any sum inside, as far as this can count
};

struct Symbol {
  std::string name;
  Roles role = 0;
  Expr expr;
  Expr rate;         // its time derivative; empty for constants, and where none is offered
  Expr source = {};  // the f of initial(f) or integral(f)
};

// Hash-consed, append-only formulas, simplified as they are built. Operands are ordered by structure and
// never by age, so a formula rounds the same way whatever else was built before it.
class Graph {
 public:
  static constexpr std::size_t kMaxNodes = 400'000;
  static constexpr std::size_t kMaxOperands = 3'000'000;

  Graph();
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  Expr constant(double value);
  Expr addSymbol(std::string name, Roles role);
  // The one symbol with this role and source. Unlike the others, it may be added at any time.
  Expr symbolFor(Expr source, Roles role, std::string name);
  void setRate(Expr symbol, Expr rate) { symbols_[symbol->symbol].rate = rate; }
  Expr sum(std::span<const Operand> terms, double offset = 0);
  Expr product(std::span<const Operand> factors);
  // Any operation from `power` on.
  Expr apply(Op op, Expr first, Expr second = {});
  // The operation of `like` on other operands.
  Expr rebuild(Expr like, std::span<const Operand> operands);

  // Throws the error of a full graph, if a graph could never hold so many operands.
  static void checkRoomFor(double operands);

  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  [[nodiscard]] const Symbol& symbolOf(Expr symbol) const { return symbols_[symbol->symbol]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  // `role::kParameter` if events may set parameters, which are then no constants of the motion.
  Roles settable = 0;

 private:
  Expr intern(Op op, double value, std::vector<Operand> operands);
  Expr power(Expr base, Expr exponent);
  void growTable();

  std::deque<Node> nodes_;
  std::vector<const Node*> table_;
  std::vector<Symbol> symbols_;
  std::size_t operandCount_ = 0;
};

inline Graph& Expr::graph() const { return *node_->graph; }
inline Expr Expr::operand(std::size_t index) const { return node_->operands[index].expr; }
inline bool Expr::isConstant() const { return node_->op == Op::constant; }
inline bool Expr::is(double constant) const { return isConstant() && node_->value == constant; }
inline bool Expr::uses(Roles roles) const { return (node_->roles & roles) != 0; }

// The canonical order of operands.
bool precedes(Expr a, Expr b);

// The nodes under `roots`, operands first, each once. Iterative, as formulas can be very deep. With
// `symbolBits`, it passes over the operands that have none of those.
std::vector<Expr> reachable(std::span<const Expr> roots, std::uint64_t symbolBits = 0);
inline std::vector<Expr> reachable(Expr root) { return reachable({&root, 1}); }

bool dependsOn(Expr formula, Expr symbol);

// The value of an operation from `power` on.
double applyToNumbers(Op op, double first, double second = 0);

}  // namespace la
