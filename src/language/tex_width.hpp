#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace la {

// About how wide our own TeX is when displayed, in em.
double texWidth(std::string_view tex);

// Cuts TeX into lines of at most `width` em where it can, before a sign and outside as many brackets as it
// can.
std::vector<std::string> brokenTex(std::string_view tex, double width);

}  // namespace la
