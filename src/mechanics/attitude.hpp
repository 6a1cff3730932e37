#pragma once

#include "mechanics/body.hpp"

namespace la {

class Model;

// A body at the origin, with the world's axes.
void placeAtOrigin(RigidBody& body, Graph& graph, bool spatial);
// About one of its own axes. In the plane that is z.
void turnAbout(RigidBody& body, std::size_t axis, Expr angle);
// Turns a body at the origin by a rotation vector of three coordinates, which never comes near its singular
// length.
void turnFreely(RigidBody& body, const Tuple& rotation, Model& model);

}  // namespace la
