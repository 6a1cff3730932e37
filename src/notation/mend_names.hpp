#pragma once

#include <string>
#include <vector>

#include "notation/mend_words.hpp"

namespace la {

// Words that people use as names, and that are no run of letters.
constexpr std::string_view kWordNames =
    "th ph th1 th2 KE PE len length mass drag damp damping amp freq grav gravity rad radius eps lam dist"
    "vel pos "
    "ang angle height width speed force inertia charge hbar ell vx vy vz px py pz Ix Iy Iz ";

// What the unknown name at `index` was likely meant as, likeliest first. Each fix's label is the new piece of
// text. There is none where a new name is likelier. An open vocabulary has no misspellings.
std::vector<Fix> nameMends(const Words& words, std::size_t index, const Vocabulary& vocabulary);

}  // namespace la
