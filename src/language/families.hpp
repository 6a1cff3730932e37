#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/scope.hpp"

namespace la {

// Of one key or one `for`.
constexpr std::size_t kMaxMembers = 10'000;

struct Member {
  std::string name;  // canonical; empty for a `for`
  Indices indices;   // the scope's, and then its own
};

struct Members {
  std::string family;
  bool isRange = false;
  std::vector<Member> list;
};

// Whether a key is written like "q[1..N]" or "x[0]".
inline bool hasIndex(std::string_view key) { return key.find('[') != std::string_view::npos; }

// Those that such a key names. It may end in primes or a component.
Members membersOf(std::string_view key, const Scope& scope);
// One for each combination of "i=1..N, j=i+1..N".
Members combinationsOf(std::string_view ranges, const Scope& scope);

// Whether a key is written like "U(r)".
bool isSignature(std::string_view key);
// With its name and arguments alone.
OwnFunction readSignature(std::string_view key);

}  // namespace la
