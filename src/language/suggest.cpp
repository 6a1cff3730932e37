#include "language/suggest.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "expr/functions.hpp"
#include "language/names.hpp"
#include "language/unicode.hpp"

namespace la {
namespace {

constexpr std::size_t kLongestGuessed = 48;

// Without case and separators, so that "velocityConstraints" matches "velocity_constraints".
std::string folded(std::string_view word) {
  std::string plain;
  for (const char c : word) {
    if (c != '_' && c != '-' && c != ' ')
      plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return plain;
}

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(last.begin(), last.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + std::size_t{a[i - 1] != b[j - 1]}});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    older.swap(last);
    last.swap(row);
  }
  return last.back();
}

bool has(std::span<const std::string> names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// xdot, dot_x, x_dot1 and dx are all meant as velocities.
std::string asVelocity(const std::string& name, std::span<const std::string> known) {
  for (const std::string_view dots : {"_ddot", "ddot_", "ddot", "_dot", "dot_", "dot", "Dot"}) {
    const std::size_t at = name.find(dots);
    if (at == std::string::npos) continue;
    const std::string base = name.substr(0, at) + name.substr(at + dots.size());
    if (has(known, base)) return withDots(base, dots.find("dd") == std::string_view::npos ? 1 : 2);
  }
  const bool differential = name.starts_with('d') && name != "dt" && !has(known, "d");
  return differential && has(known, name.substr(1)) ? name.substr(1) + "_dot" : "";
}

// The name cut into the fewest known ones, joined by *.
std::string asProduct(const std::string& name, std::span<const std::string> known, bool beforeBracket) {
  struct Reading {
    std::string text;
    std::size_t pieces = 0;
  };
  std::vector<std::string> inside;  // so that each piece is sought among few
  for (const std::string& other : known) {
    if (name.find(other) != std::string::npos) inside.push_back(other);
  }
  std::vector<Reading> rest(name.size() + 1);  // of the name from each index on
  for (std::size_t start = name.size(); start-- > 0;) {
    for (std::size_t end = name.size(); end > start; --end) {
      const bool last = end == name.size();
      if (!last && rest[end].pieces == 0) continue;
      if (rest[start].pieces != 0 && rest[start].pieces <= rest[end].pieces + 1) continue;
      const std::string piece = name.substr(start, end - start);
      const bool function = findFunction(piece) != nullptr;
      if (piece == "pi" || has(inside, splitDots(piece).base) || (function && last && beforeBracket)) {
        rest[start] = {last ? piece : piece + "*" + rest[end].text, rest[end].pieces + 1};
      } else if (function && !last) {
        rest[start] = {piece + "(" + rest[end].text + ")", rest[end].pieces + 1};
      }
    }
  }
  return rest[0].pieces > 1 ? rest[0].text : "";
}

std::string asMisspelling(const std::string& name, std::span<const std::string> known, bool beforeBracket) {
  std::string function = beforeBracket ? closestName(name, functionNames()) : "";
  if (!function.empty()) return function;
  const Dotted dotted = splitDots(name);
  const std::string close = closestName(dotted.base, known);
  if (!close.empty()) return withDots(close, dotted.order);
  if (folded(name) == "pi") return "pi";
  if (folded(name).starts_with("deg")) return "deg";
  const std::string stem = name.substr(0, name.size() - 1);
  return name.back() == '2' && has(known, splitDots(stem).base) ? stem + "^2" : "";
}

}  // namespace

std::string closestName(std::string_view wanted, std::span<const std::string> candidates) {
  if (wanted.size() > kLongestGuessed) return "";
  const std::string plain = folded(wanted);
  // Any two short names are close, so those must match but for their case.
  std::size_t limit = std::min<std::size_t>(plain.size() / 3, 3) + 1;
  std::string best;
  for (const std::string& candidate : candidates) {
    const std::string other = folded(candidate);
    const std::size_t lengthsApart =
        std::max(other.size(), plain.size()) - std::min(other.size(), plain.size());
    if (lengthsApart >= limit || candidate == wanted) continue;
    const std::size_t distance = editDistance(plain, other);
    if (distance >= limit) continue;
    limit = distance;
    best = candidate;
  }
  return best;
}

std::string listOf(std::span<const std::string> words) {
  constexpr std::size_t kLongestList = 16;
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i == kLongestList) return list + " and " + std::to_string(words.size() - i) + " more";
    if (i > 0) list += i + 1 == words.size() ? " and " : ", ";
    list += words[i];
  }
  return list;
}

std::string suggestion(std::string_view wanted, std::span<const std::string> candidates,
                       std::string_view kind) {
  const std::string close = closestName(wanted, candidates);
  if (!close.empty()) return "; did you mean " + close + "?";
  if (candidates.empty()) return "; there are no " + std::string(kind);
  return "; the " + std::string(kind) + " are: " + listOf(candidates);
}

Explanation explainUnknownName(const std::string& name, std::span<const std::string> known,
                               bool beforeBracket) {
  const std::string problem = inQuotes(name) + " is not defined";
  if (name == "e") return {problem + ": write exp(x) for e^x, or declare e as a parameter"};
  if (name.size() > kLongestGuessed) return {problem};
  const std::string velocity = asVelocity(name, known);
  if (!velocity.empty()) return {problem + "; did you mean " + velocity + "?"};
  if (name == "d" || name == "dt")
    return {problem + ": declare it, or write a time derivative as x_dot or x'"};

  const std::string product = asProduct(name, known, beforeBracket);
  std::string close = asMisspelling(name, known, beforeBracket);
  if (!product.empty()) close = close.empty() || close.size() < 3 ? product : product + " or " + close;
  if (!close.empty()) return {problem + "; did you mean " + close + "?"};
  if (known.empty()) return {problem};
  return {problem, "; the names known here are: " + listOf(known)};
}

}  // namespace la
