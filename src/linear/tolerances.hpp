#pragma once

// Every threshold by which the engine tells something from nothing. Each is a pure number: a multiple of a
// computed bound on rounding, or a share of a size that is named with it. None is in metres or seconds.

#include <limits>

namespace la {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// ---- The edges of floating point

// Keeps a size that may be zero fit to divide by.
constexpr double kTiniest = 0x1p-1000;
// The same for a size that is yet to be multiplied by a tolerance.
constexpr double kTiny = 0x1p-900;
// Below this, products underflow and a defect means nothing.
constexpr double kUnderflow = 0x1p-700;
// A value or a time past this has run away.
constexpr double kEnormous = 1e100;
// Stands in for a speed of 0 in a formula that has a limit there but is 0/0, such as the slope of v
// sqrt(v^2).
constexpr double kBarelyMoving = 1e-60;

// ---- Multiples of a formula's bound on rounding (`Function::errors`) that still count as zero

// For a value that was computed once.
constexpr double kNoiseMargin = 8;
// For the last terms of an interpolation, which average their samples' rounding.
constexpr double kInterpolatedNoiseMargin = 4;
// For what Newton's method leaves of an equation.
constexpr double kSolvedNoiseMargin = 32;
// For what the terms of a series, or many steps, have gathered.
constexpr double kGatheredNoiseMargin = 64;
// For a formula that is to vanish at states far from any motion, where the projection is ill conditioned.
constexpr double kIdentityNoiseMargin = 256;

// ---- Rank: pivots below these shares of the largest are zero, in a matrix of balanced rows

// Rows of the equations. They are judged a little off the constraints, so this is the loosest.
constexpr double kRedundantRow = 1e-9;
// Conditions on a start or an equilibrium.
constexpr double kDependentCondition = 1e-10;
// Matrices of second derivatives, and the coupling of contacts, which square the rows' condition.
constexpr double kSingularPivot = 1e-13;
// The inertia of a motion, against that of the coordinates.
constexpr double kNoInertia = 1e-14;
// Stands in for a massless coordinate's inertia, as a share of all, where a metric must be positive.
constexpr double kSlightInertia = 1e-9;

// ---- Complementarity, as shares of the balanced problem's entries

// Added to the diagonal, so that redundant rows have one solution while the pivoting looks for it.
constexpr double kSoftness = 1e-12;
// A push or an opening this far below zero is none.
constexpr double kComplementaritySlack = 1e-13;

// ---- Friction

// As `kSoftness`, for a problem whose solution is then refined.
constexpr double kFrictionSoftness = 1e-8;
// The angle between a friction force and its slip that counts as none: its cosine is 1 to rounding.
constexpr double kAlignedForce = 1e-7;
// A force within this share of its bound is at it, if it has just reached it or was at it before.
constexpr double kAtFrictionBound = 1e-8;
// These are shares of the slip that the run's speeds could give. Below the first a contact is still.
constexpr double kStillSlip = 1e-12;
// Below this, slip in a plane keeps its direction, which would otherwise turn ever faster.
constexpr double kCreepingSlip = 1e-8;
// The most that a looser method raises that to, to spare it the short steps of so slow a slip.
constexpr double kCoarseCreepingSlip = 1e-6;
// A slip that begins may dip this far the wrong way, by rounding.
constexpr double kSlipUndershoot = 1e-15;
// The angle by which a force in a plane may leave the direction that it is held to, before that is renewed.
constexpr double kHeldDirection = 1e-4;

// ---- Polygons

// The share of two polygons' size by which a corner may pass the end of a side, and still meet it.
constexpr double kCornerMargin = 1e-10;
// The share of that margin by which a corner sinks past a side's line, before other sides are chosen.
constexpr double kSinkingShare = 0.2;
// The count of margins from which two polygons overlap.
constexpr double kOverlapMargins = 5;

// ---- Steps

// A value this far below the others of its group may be nothing but their rounding.
constexpr double kScaleFloor = 1e-13;
// The nudge of a difference quotient, as a share of the value: half the digits.
constexpr double kDifferenceShare = 0x1p-26;
// The least value to be nudged, as a share of its scale. Less would be lost in the rounding of the forces.
constexpr double kDifferenceFloor = 1e-4;
// A value this far below the run's scale is followed to that size only, and not to its own.
constexpr double kVanishing = 1e-60;
// The first step of a motion that has no time of its own, as a share of the unit. The steps grow from there.
constexpr double kTimelessStep = 1e-20;
// A position further from the origin than this many of its lengths is measured by those, and not by its
// value.
constexpr double kFarOrigin = 16;
// The least nudge of such a position, in its own roundings.
constexpr double kLeastNudge = 1024;
// A core or a pulse narrower than about this share of the run's scales is not looked for.
constexpr double kNarrowestFeature = 1e-14;
// Forces are blurred where their rounding changes a step by this share of the run's scales.
constexpr double kBlurredStep = 1e-13;
// The share of a rate by which rounding may excuse a step from a point where the rate is only a limit.
constexpr double kLimitNoise = 1e-9;
// The longest hop over a place that no step resolves, and its error, as shares of the run's scales.
constexpr double kLongestHop = 1e-5;
constexpr double kHopError = 1e-6;
// The longest step, as a share of the run's time, that counts as too short to move a position.
constexpr double kLongestUnmoved = 1e-8;
// What a series' slope may miss of the equations at the step's end, at the tightest tolerance.
constexpr double kLeastDefect = 1e-11;
// A multiple of a fixed step that is nearer than this share of it counts as reached.
constexpr double kSliver = 1e-6;
// Bounds on the tolerance of a watch's interpolation. A loose one would miss grazing impacts.
constexpr double kLoosestWatchFit = 1e-10;
constexpr double kTightestWatchFit = 1e-14;
// The error accepted in the one step across a singular position, and the same beside a fixed-step method.
constexpr double kLeapError = 1e-8;
constexpr double kFixedStepLeapError = 1e-6;
// Newton's method squares the error, so a move of this share of the positions leaves rounding alone.
constexpr double kSmallMove = 1e-9;
// The share of the state by which a step may miss a constraint that it was not made to keep.
constexpr double kKeptUnasked = 1e-12;
// The share of the time ahead over which the constraints' gradients are differenced.
constexpr double kGradientDifference = 1e-7;

// ---- Events

// Impacts closer than this share of the time cannot be told apart.
constexpr double kSimultaneous = 256 * kEpsilon;
// The share of a step by which its polynomials and the next one's may disagree on the time of a root.
constexpr double kRootOverlap = 1e-9;
// The share of the state and the time within which any method locates a switch.
constexpr double kSwitchBlur = 1e-7;
// Bounces have accumulated when they are this much slower than the contact's fastest, and follow each other
// within this share of the time. The rest of their series would then take about the first share of it.
constexpr double kSpentSpeed = 1e-7;
constexpr double kSpentInterval = 1e-5;
// A hop written with `set` that is shorter than this share of the longest may be lost in rounding.
constexpr double kLostHop = 1e-4;
// The share of the run's lengths by which the positions may miss a constraint that begins.
constexpr double kFittingPosition = 1e-6;
// A contact that still closes after its impulse, by this share of the speeds involved, is jammed.
constexpr double kJammedSpeed = 1e-6;

// Events that go on following each other within this share of the time will never let it pass.
constexpr double kCrowdedEvents = 1e-11;
// A load or an impact below this share of the run's scales does not join two bodies for the next impact.
constexpr double kNegligibleTouch = 1e-7;

// ---- The audit of each step

// The multiple of a method's tolerance by which a step may miss its energy or a gap.
constexpr double kAuditMargin = 100;
// The share of the run's lengths by which a gap or a constraint may be off, at the tightest tolerance.
constexpr double kAuditedLength = 1e-9;
// The share of a step's work that its quadrature may miss, beyond the estimate of that error.
constexpr double kQuadratureSlack = 0.02;
// The share of the mean kinetic energy that may go unaccounted for before the run warns.
constexpr double kUnaccountedEnergy = 1e-5;

// ---- Searches

// Two results within this share of each other are the same, and the choice falls to the next rule.
constexpr double kTie = 1e-9;
// The same for the distances to two equilibria: a pendulum at 1.57 is as near to the top as to the bottom.
constexpr double kEquilibriumTie = 1e-3;
// A change of this share of a value is the last that an iteration can make.
constexpr double kConverged = 1e-13;
// The share of its scale by which a value is moved, for a central difference or a linear response.
constexpr double kProbeShare = 1e-6;
// A derivative below this share of the terms that it was summed from has cancelled, and sets no scale.
constexpr double kCancelled = 1e-10;
// The share of its span by which a start may miss a value that is out of reach, as a rounded one can be.
constexpr double kRoundedGoal = 0.1;

// ---- Analyses

// The share of a matrix's or a spectrum's size below which a part of it is rounding.
constexpr double kNegligiblePart = 1e-13;
// The same for an eigenvalue of a symmetric matrix.
constexpr double kEigenvalueRounding = 4e-15;
// A double eigenvalue with one eigenvector, as a zero mode has, is found to half the digits.
constexpr double kDoubleEigenvalueRounding = 1e-7;
// The share of a quantity's size past which a move between two turns is never put down to the steps' errors.
constexpr double kLargestTurnNoise = 1e-9;
// The distance between a motion and its neighbour, in the state's scales, and the tolerance that resolves it.
constexpr double kHair = 1e-8;
constexpr double kNeighbourTolerance = 1e-12;
// The multiple of a formula's rounding by which it may drift over a run, and still be called conserved.
constexpr double kDriftMargin = 1e6;
// The multiple of what the steps' errors do to a quantity, past which something else has changed it.
constexpr double kStepErrorMargin = 100;
// Two motions this far apart, in the state's scales, lie on either side of an impact or a change of chart.
constexpr double kAcrossEvent = 1e-2;
// A share of a step or a run so short that it may lie between two motions' times for one event.
constexpr double kBriefShare = 1e-4;
// No coordinate counts for less than this share of the weightiest, in a distance between states.
constexpr double kLeastWeight = 1e-2;
// The offset between twins, as a share of the value's size; and the share of it that a start must keep.
constexpr double kTwinOffset = 1e-9;
constexpr double kKeptOffset = 1e-3;

// Frictions rattle while they stick and slip at intervals under this share of the run's time. Their
// impacts are then spread over a time that grows from the second share to the first.
constexpr double kRattlingStep = 1e-4;
constexpr double kLeastSpread = 1e-6;

}  // namespace la
