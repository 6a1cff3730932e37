#include "language/tex.hpp"

#include <algorithm>

#include "expr/error.hpp"
#include "expr/functions.hpp"
#include "language/glyph.hpp"
#include "language/letters.hpp"
#include "language/names.hpp"
#include "language/tex_width.hpp"

namespace la {
namespace {

// Each level of nesting copies the text inside it.
constexpr std::size_t kMaxTypesetNodes = 20'000;

// In em: what a phone's line holds beside its indent.
constexpr double kWidestPiece = 13;

bool isAmong(std::string_view word, std::string_view words) {
  return !word.empty() && words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

std::string numberTex(double value) {
  std::string text = roughly(value, 15);
  const std::size_t e = text.find('e');
  if (e == std::string::npos) return text;
  const std::string power = "10^{" + std::to_string(std::stoi(text.substr(e + 1))) + "}";
  return text.starts_with("1e") ? power : text.substr(0, e) + " \\times " + power;
}

bool isTall(const std::string& tex) {
  const auto has = [&](const char* command) { return tex.find(command) != std::string::npos; };
  return has("\\frac") || has("\\sum") || has("\\begin");
}

std::string operatorTex(std::string name) {
  if (name == "log") return "\\ln";
  if (name == "log10") return "\\log_{10}";
  if (name == "sign") return "\\operatorname{sgn}";
  if (isAmong(name, " asin acos atan ")) name = "arc" + name.substr(1);
  const bool known =
      isAmong(name, " sin cos tan sec csc cot sinh cosh tanh coth arcsin arccos arctan exp min max ");
  return known ? "\\" + name : "\\operatorname{" + name + "}";
}

class Typesetter {
 public:
  Typesetter(std::string_view formula, const SyntaxOptions& options, bool breakable)
      : tree_(parseSyntax(formula, options)), options_(options), breakable_(breakable) {
    if (tree_.size() > kMaxTypesetNodes) throw ScenarioError("", "this is too long to typeset");
    tex_.reserve(tree_.size());
    for (const SyntaxNode& node : tree_) tex_.push_back(typeset(node));
  }

  [[nodiscard]] const std::string& result() const { return tex_.back(); }

 private:
  [[nodiscard]] bool isWide(const std::string& tex) const {
    return breakable_ && texWidth(tex) > kWidestPiece;
  }

  // Plain brackets let a long line break inside them, and suit what is not tall.
  [[nodiscard]] std::string bracketed(const std::string& tex) const {
    if (!isTall(tex)) return "(" + tex + ")";
    return isWide(tex) ? "\\Bigl(" + tex + "\\Bigr)" : "\\left(" + tex + "\\right)";
  }

  [[nodiscard]] const SyntaxNode& child(const SyntaxNode& node, std::size_t index = 0) const {
    return tree_[node.children[index].node];
  }
  [[nodiscard]] const std::string& part(const SyntaxNode& node, std::size_t index = 0) const {
    return tex_[node.children[index].node];
  }
  // Without its own brackets, for a place that groups by itself.
  [[nodiscard]] const std::string& bare(const SyntaxNode& node, std::size_t index = 0) const {
    return child(node, index).kind == SyntaxKind::group ? part(child(node, index)) : part(node, index);
  }

  [[nodiscard]] std::string typeset(const SyntaxNode& node) const {
    switch (node.kind) {
      case SyntaxKind::number: return numberTex(node.value);
      case SyntaxKind::name: return nameTex(node.name);
      case SyntaxKind::group: return bracketed(part(node));
      case SyntaxKind::vector: return bracketed(list(node, 0));
      case SyntaxKind::member: return member(node);
      case SyntaxKind::component:
        return (isWide(part(node)) ? part(node) : "{" + part(node) + "}") + node.name;
      case SyntaxKind::call: return call(node, "");
      case SyntaxKind::ownCall: return ownCall(node);
      case SyntaxKind::choice: return choice(node);
      case SyntaxKind::series: return series(node);
      case SyntaxKind::range:
        return (node.name.empty() ? "" : nameTex(node.name) + " = ") + part(node) + " \\ldots " +
               part(node, 1);
      case SyntaxKind::ranges: return list(node, 0);
      case SyntaxKind::negation: return "\\lnot " + bracketed(bare(node));
      case SyntaxKind::comparison:
      case SyntaxKind::both:
      case SyntaxKind::either: return condition(node);
      case SyntaxKind::sum: return sum(node);
      case SyntaxKind::product: return product(node);
      case SyntaxKind::power: return power(node);
      case SyntaxKind::timeDerivative: return "\\frac{d}{dt}" + bracketed(bare(node));
      case SyntaxKind::degrees: return "{" + part(node) + "}^\\circ";
      default: return part(node, 0) + " = " + part(node, 1);
    }
  }

  [[nodiscard]] std::string list(const SyntaxNode& node, std::size_t first) const {
    std::string tex;
    for (std::size_t i = first; i < node.children.size(); ++i) tex += (i > first ? ", " : "") + bare(node, i);
    if (!isWide(tex)) return tex;
    tex.clear();
    for (std::size_t i = first; i < node.children.size(); ++i)
      tex += (i > first ? ", \\allowbreak " : "") + bare(node, i);
    return tex;
  }

  [[nodiscard]] std::string member(const SyntaxNode& node) const {
    const auto [before, dotsBefore] = splitDots(child(node).name);
    const auto [after, dotsAfter] = splitDots(node.name);
    const std::string tex = nameTex(withDots(std::string(before).append(after), dotsBefore + dotsAfter));
    return (tex.find('_') == std::string::npos ? tex : "{" + tex + "}") + "_{" + list(node, 1) + "}";
  }

  [[nodiscard]] std::string ownCall(const SyntaxNode& node) const {
    if (node.name.empty()) return bare(node) + bracketed(list(node, 1));
    const auto [name, primes] = splitDots(node.name);
    return nameTex(std::string(name)).append(static_cast<std::size_t>(primes), '\'') +
           bracketed(list(node, 0));
  }

  [[nodiscard]] std::string choice(const SyntaxNode& node) const {
    if (isWide(bare(node) + bare(node, 1)) || isWide(bare(node, 2) + "otherwise"))
      return "\\operatorname{if}" + bracketed(list(node, 0));
    return "\\begin{cases} " + bare(node, 1) + " & " + bare(node) + " \\\\ " + bare(node, 2) +
           " & \\text{otherwise} \\end{cases}";
  }

  [[nodiscard]] std::string series(const SyntaxNode& node) const {
    std::string tex;
    for (std::size_t i = 1; i < node.children.size(); ++i) {
      const SyntaxNode& range = child(node, i);
      tex += "\\sum_{" + nameTex(range.name) + "=" + bare(range) + "}^{" + bare(range, 1) + "} ";
    }
    const bool loose = child(node).kind == SyntaxKind::sum || child(node).kind >= SyntaxKind::comparison;
    return tex + (loose ? bracketed(part(node)) : part(node));
  }

  [[nodiscard]] std::string condition(const SyntaxNode& node) const {
    std::string tex = part(node);
    for (std::size_t i = 1; i < node.children.size(); ++i) {
      switch (node.children[i].link) {
        case Link::below: tex += " < "; break;
        case Link::atMost: tex += " \\le "; break;
        case Link::above: tex += " > "; break;
        case Link::atLeast: tex += " \\ge "; break;
        default: tex += node.kind == SyntaxKind::both ? " \\land " : " \\lor ";
      }
      tex += part(node, i);
    }
    return tex;
  }

  [[nodiscard]] std::string sum(const SyntaxNode& node) const {
    std::string tex;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      const bool minus = node.children[i].link == Link::minus;
      const bool signedTerm = (i > 0 || minus) && part(node, i).starts_with("-");
      const char* plus = i > 0 ? " + " : "";
      tex += (minus ? " - " : plus) + (signedTerm ? bracketed(part(node, i)) : part(node, i));
    }
    return tex.starts_with(" - ") ? "-" + tex.substr(3) : tex;
  }

  [[nodiscard]] std::string row(const SyntaxNode& node, const std::vector<std::size_t>& factors,
                                bool grouped) const {
    if (factors.size() == 1 && grouped) return bare(node, factors[0]);
    std::string tex;
    std::string piece;  // since a line could last end
    for (const std::size_t i : factors) {
      // A sum sign reaches to the end of its product.
      const bool open = child(node, i).kind == SyntaxKind::series && i != factors.back();
      const std::string factor = open ? bracketed(part(node, i)) : part(node, i);
      const Link link = node.children[i].link;
      const bool digit = isDigit(factor[0]) || (factor[0] == '{' && isDigit(factor[1]));
      const bool word = factor.starts_with("\\mathrm") || factor.starts_with("\\text") || tex.ends_with("}");
      const char* sign = link == Link::cross          ? " \\times "
                         : digit || link == Link::dot ? " \\cdot "
                                                      : nullptr;
      if (!tex.empty()) tex += sign != nullptr ? sign : (word ? "\\," : " ");
      if (!piece.empty() && isWide(piece + factor)) {
        tex += "\\allowbreak ";
        piece.clear();
      }
      if (breakable_) piece += factor + " ";
      tex += !tex.empty() && factor.starts_with("-") ? bracketed(factor) : factor;
    }
    return tex;
  }

  // A number alone under the line makes a leading fraction, as in a textbook's one half m v squared.
  [[nodiscard]] std::string product(const SyntaxNode& node) const {
    std::vector<std::size_t> above;
    std::vector<std::size_t> below;
    for (std::size_t i = 0; i < node.children.size(); ++i)
      (node.children[i].link == Link::over ? below : above).push_back(i);
    if (below.empty()) return row(node, above, false);
    const auto isNumber = [&](std::size_t i) {
      const SyntaxNode& factor = child(node, i);
      const bool negated = factor.kind == SyntaxKind::sum && factor.children.size() == 1;
      return (negated ? child(factor) : factor).kind == SyntaxKind::number;
    };
    std::string top = row(node, above, true);
    std::string rest;
    if (below.size() == 1 && isNumber(below[0]) &&
        (above.size() > 1 || child(node, above[0]).kind == SyntaxKind::group)) {
      top = isNumber(above[0]) ? part(node, above[0]) : "1";
      if (isNumber(above[0])) above.erase(above.begin());
      rest = row(node, above, false);
      if (isDigit(rest[0]) || rest[0] == '-') rest = bracketed(rest);
    }
    const std::string bottom = row(node, below, true);
    if (isWide(bottom))
      return (rest.empty() ? row(node, above, false) : top + " " + rest) + " \\big/ \\allowbreak " +
             bracketed(bottom);
    if (isWide(top)) {
      std::string factors = row(node, above, false);
      const bool negated = factors[0] == '-' && child(node, 0).kind == SyntaxKind::sum;
      if (negated) factors.erase(0, 1);
      return (negated ? "-\\frac{1}{" : "\\frac{1}{") + bottom + "}\\allowbreak " +
             (isDigit(factors[0]) || factors[0] == '-' ? bracketed(factors) : factors);
    }
    if (!rest.empty() && isWide(bottom + rest)) rest = "\\allowbreak " + rest;
    const bool minus = top.starts_with("-") && child(node, 0).kind == SyntaxKind::sum;
    return (minus ? "-\\frac{" + top.substr(1) : "\\frac{" + top) + "}{" + bottom + "}" + rest;
  }

  [[nodiscard]] std::string power(const SyntaxNode& node) const {
    const SyntaxNode& base = child(node);
    const SyntaxNode& exponent = child(node, 1);
    const std::string raised = "^{" + bare(node, 1) + "}";
    const bool wave = base.kind == SyntaxKind::call && isAmong(base.name, " sin cos tan sinh cosh tanh ");
    if (wave && exponent.kind == SyntaxKind::number) return call(base, raised);
    const bool simple = base.kind == SyntaxKind::name || base.kind == SyntaxKind::group ||
                        base.kind == SyntaxKind::member || base.kind == SyntaxKind::vector ||
                        (base.kind == SyntaxKind::number && part(node).find('^') == std::string::npos);
    return (simple ? part(node) : bracketed(part(node))) + raised;
  }

  [[nodiscard]] std::string call(const SyntaxNode& node, const std::string& raised) const {
    const NamedFunction* function = findFunction(node.name);
    const std::string name(function != nullptr ? function->name : node.name);
    if (name == "sqrt" && isWide(bare(node))) return bracketed(bare(node)) + "^{1/2}";
    if (name == "abs" && isWide(bare(node))) return "\\Bigl|" + bare(node) + "\\Bigr|";
    if (name == "sqrt") return "\\sqrt{" + bare(node) + "}";
    if (isAmong(name, " floor ceil "))
      return "\\left\\l" + name + " " + bare(node) + " \\right\\r" + name + " ";
    if (name == "abs") return "\\left|" + bare(node) + "\\right|";
    if (name == "diff" && node.children.size() == 2) {
      if (breakable_ && child(node).kind == SyntaxKind::name &&
          isAmong(child(node).name, " lagrangian energy ")) {
        const std::string letter = child(node).name == "energy" ? "H" : "L";
        return "\\frac{\\partial " + (options_.isDeclared(letter) ? "\\mathcal{" + letter + "}" : letter) +
               "}{\\partial " + part(node, 1) + "}";
      }
      return "\\frac{\\partial}{\\partial " + part(node, 1) + "}" + bracketed(bare(node));
    }
    return operatorTex(name) + raised + bracketed(list(node, 0));
  }

  SyntaxTree tree_;
  const SyntaxOptions& options_;
  bool breakable_;
  std::vector<std::string> tex_;
};

}  // namespace

std::string toTex(std::string_view formula, const SyntaxOptions& options) {
  return Typesetter(formula, options, false).result();
}

std::string toBreakableTex(std::string_view formula, const SyntaxOptions& options) {
  return Typesetter(formula, options, true).result();
}

}  // namespace la
