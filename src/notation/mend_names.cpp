#include "notation/mend_names.hpp"

#include <algorithm>
#include <cctype>

#include "expr/functions.hpp"
#include "language/letters.hpp"
#include "language/names.hpp"
#include "language/suggest.hpp"

namespace la {
namespace {

constexpr std::size_t kLongestRun = 32;
constexpr int kMostNewLetters = 4;

std::string inLowerCase(std::string word) {
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return word;
}

std::string withoutIndex(const std::string& name) {
  return name.substr(0, name.find_last_not_of("_0123456789") + 1);
}

class NameMender {
 public:
  NameMender(const Words& words, std::size_t index, const Vocabulary& vocabulary)
      : words_(words),
        index_(index),
        vocabulary_(vocabulary),
        base_(splitDots(words[index].name).base),
        order_(splitDots(words[index].name).order) {}

  std::vector<Fix> mends() {
    if (base_.size() > kLongestRun) return {};
    if (asConstant() || asDotCall() || asExponential() || asVelocity() || asFunction()) return fixes_;
    const Run run = splitRun();
    if (run.fresh == 0) offerRun(run);
    if (!vocabulary_.open) offerMisspelling();
    if (run.fresh > 0 && isLikely(run)) offerRun(run);
    return fixes_;
  }

 private:
  // A name cut into the names of a product.
  struct Run {
    std::vector<std::string> pieces;
    int fresh = 0;  // how many stand nowhere else
  };

  bool offer(std::size_t last, const std::string& text) {
    fixes_.push_back({text, words_.replaced(index_, last, text)});
    return true;
  }
  bool offer(const std::string& text) { return offer(index_ + 1, text); }
  [[nodiscard]] bool beforeBracket() const { return words_.opens(index_ + 1); }
  [[nodiscard]] bool isAround(const std::string& name) const {
    return isKnownName(name, vocabulary_) || words_.uses(name);
  }

  bool asConstant() {
    const std::string lower = inLowerCase(base_);
    if (lower == "pi") return offer("pi");
    if (!isOneOf(lower, "deg degs degree degrees") || beforeBracket()) return false;
    const std::string number = index_ > 0 ? words_.text(index_ - 1, index_) : "";
    offer("deg");
    if (words_[index_ - 1].kind == TokenKind::number) fixes_.back().label = number + " deg";
    return true;
  }

  bool asDotCall() {
    if (!isOneOf(base_, "dot ddot Dot") || !beforeBracket()) return false;
    const std::size_t last = words_.bracketEnd(index_ + 1);
    const std::string primes = base_ == "ddot" ? "''" : "'";
    return offer(
        last,
        (last == index_ + 4 ? words_.text(index_ + 2, last - 1) : words_.text(index_ + 1, last)) + primes);
  }

  bool asExponential() {
    if (base_ != "e" || words_[index_ + 1].mark != '^') return false;
    const std::size_t first = index_ + 2;
    const std::size_t last = words_.factorEnd(first);
    // e^2 is a charge or an eccentricity, squared.
    if (last == first + 1 && words_[first].kind == TokenKind::number) return false;
    const bool bracketed = words_.opens(first) && words_.bracketEnd(first) == last;
    return offer(last,
                 "exp(" + (bracketed ? words_.text(first + 1, last - 1) : words_.text(first, last)) + ")");
  }

  bool asVelocity() {
    for (const std::string_view dots : {"_ddot", "ddot_", "ddot", "_dot", "dot_", "dot", "Dot"}) {
      const std::size_t at = base_.find(dots);
      if (at == std::string::npos) continue;
      const std::string name = base_.substr(0, at) + base_.substr(at + dots.size());
      const std::string letter = withoutIndex(name);
      if (isAround(name) || letter.size() == 1 || greekLetter(letter) != 0)
        return offer(name + (dots.find("dd") == std::string_view::npos ? "'" : "''"));
    }
    // In dx/dt the translator finds the derivative.
    const auto moved = vocabulary_.names.find(base_.substr(1));
    const bool differential = base_[0] == 'd' && !isAround("d") && !words_.uses("dt") &&
                              moved != vocabulary_.names.end() && moved->second.role == NameRole::varying;
    return differential && offer(moved->first + "'");
  }

  bool asFunction() {
    const std::string lower = inLowerCase(base_);
    return beforeBracket() && lower != base_ && findFunction(lower) != nullptr && offer(lower);
  }

  void offerMisspelling() {
    std::vector<std::string> names;
    names.reserve(vocabulary_.names.size());
    for (const auto& entry : vocabulary_.names) names.push_back(entry.first);
    const std::string function = beforeBracket() ? closestName(base_, functionNames()) : "";
    const std::string close = closestName(base_, names);
    const std::string stem = base_.substr(0, base_.size() - 1);
    if (!function.empty() && fixes_.empty()) {
      offer(function);
    } else if (!close.empty() && !isSibling(close)) {
      offer(withPrimes(withDots(close, order_)));
    } else if (base_.ends_with('2') && order_ == 0 &&
               isKnownName(std::string(splitDots(stem).base), vocabulary_) && !isAround(stem + "1") &&
               words_[index_ + 1].mark != '^') {
      offer(withPrimes(stem) + "^2");
    }
  }

  // M beside m in one formula, and theta2 where there is a theta1, are new names.
  [[nodiscard]] bool isSibling(const std::string& close) const {
    if (base_.size() == 1) return words_.uses(close);
    const auto digitsOf = [](std::string name) {
      std::erase_if(name, [](char c) { return !isDigit(c); });
      return name;
    };
    return digitsOf(close) != digitsOf(base_);
  }

  // What it costs to take this as one piece of a run, or 0 if it cannot be one.
  [[nodiscard]] int costOf(const std::string& piece, bool last) const {
    if (piece == base_) return 0;
    if (findFunction(piece) != nullptr && (!last || beforeBracket())) return 2;
    if (isAround(piece)) return 2;
    const std::string letter = withoutIndex(piece);
    const bool single = letter.size() == 1 && std::isalpha(static_cast<unsigned char>(letter[0])) != 0;
    if (piece.ends_with('_') || (!single && greekLetter(letter) == 0)) return 0;
    return 5;
  }

  // The cheapest cut, found from the end backwards.
  [[nodiscard]] Run splitRun() const {
    const std::size_t size = base_.size();
    std::vector<int> cost(size + 1, -1);
    std::vector<std::size_t> next(size + 1, size);
    cost[size] = 0;
    for (std::size_t start = size; start-- > 0;) {
      for (std::size_t end = size; end > start; --end) {
        const int own = cost[end] < 0 ? 0 : costOf(base_.substr(start, end - start), end == size);
        if (own == 0 || (cost[start] >= 0 && cost[start] <= own + cost[end])) continue;
        cost[start] = own + cost[end];
        next[start] = end;
      }
    }
    Run run;
    for (std::size_t start = 0; cost[0] >= 0 && start < size; start = next[start]) {
      const std::string piece = base_.substr(start, next[start] - start);
      run.fresh += int{!isAround(piece) && findFunction(piece) == nullptr};
      run.pieces.push_back(piece);
    }
    return run;
  }

  // mgy and kx are products even while their letters are undeclared. mass, Ixx and theta are not.
  [[nodiscard]] bool isLikely(const Run& run) const {
    if (isOneOf(base_, kWordNames) || greekLetter(withoutIndex(base_)) != 0) return false;
    if (run.fresh > kMostNewLetters || (base_[0] == 'd' && !isAround("d"))) return false;
    int doubts = 0;
    bool vowel = false;
    for (auto piece = run.pieces.begin(); piece != run.pieces.end(); ++piece) {
      if (std::find(run.pieces.begin(), piece, *piece) != piece) return false;
      const bool weight = isOneOf(*piece, "m M g") && inLowerCase(base_).starts_with("mg");
      if (isAround(*piece) || weight || findFunction(*piece) != nullptr) continue;
      ++doubts;
      vowel = vowel || isOneOf(*piece, "a e i o u");
    }
    const int count = static_cast<int>(run.pieces.size());
    // Whoever writes * between factors means a word as one name.
    if (words_.has('*') || words_.has(U'·')) return 2 * doubts < count;
    return !vowel || 2 * doubts <= count;
  }

  // A function takes what follows it, up to a velocity or another function.
  [[nodiscard]] std::string productOf(const Run& run) const {
    std::string text;
    bool inside = false;
    for (const std::string& piece : run.pieces) {
      const bool last = &piece == &run.pieces.back();
      const bool function = findFunction(piece) != nullptr && !vocabulary_.names.contains(piece);
      const bool first = text.empty() || text.ends_with('(');
      if (inside && !first && (function || (last && order_ > 0))) {
        text += ')';
        inside = false;
      }
      text += (first ? "" : " ") + piece;
      if (function && !last) {
        text += '(';
        inside = true;
      }
    }
    return text + std::string(order_, '\'') + (inside ? ")" : "");
  }

  void offerRun(const Run& run) {
    if (run.pieces.size() < 2) return;
    const std::string text = productOf(run);
    const char32_t before = words_[index_ - 1].mark;
    if (before != '/' && before != '^') {
      offer(text);
      return;
    }
    const bool calls = findFunction(run.pieces.back()) != nullptr && beforeBracket();
    const std::size_t last = words_.factorEnd(index_ + std::size_t{calls});
    offer(last, "(" + text + words_.text(index_ + 1, last) + ")");
  }

  const Words& words_;
  std::size_t index_;
  const Vocabulary& vocabulary_;
  std::string base_;
  int order_;
  std::vector<Fix> fixes_;
};

}  // namespace

std::vector<Fix> nameMends(const Words& words, std::size_t index, const Vocabulary& vocabulary) {
  if (splitDots(words[index].name).base.empty()) return {};
  return NameMender(words, index, vocabulary).mends();
}

}  // namespace la
