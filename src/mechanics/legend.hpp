#pragma once

#include "mechanics/glossary.hpp"

namespace la {

// What a name in a model's equations stands for, in words, without its dots. Empty if it is none of the
// model's.
std::string legendOf(const Model& model, const Glossary& glossary, const std::string& name);

}  // namespace la
