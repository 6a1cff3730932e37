#pragma once

#include <string>
#include <string_view>

#include "language/syntax.hpp"

namespace la {

// A formula as it was understood, typeset. Names hold letters, digits and underscores only, so no text of the
// user's can become a TeX command.
std::string toTex(std::string_view formula, const SyntaxOptions& options);

// The same for a narrow column: a fraction, root or bracket too wide for a line is set so that a line may end
// inside it. The slopes of `lagrangian` and `energy` are those of L and H.
std::string toBreakableTex(std::string_view formula, const SyntaxOptions& options);

}  // namespace la
