// A bounce never closes the gap along its own normal. So the contact cannot come back if, where the
// caller lands the two, that normal parts them.
#include "pair/landing.hpp"

#include <optional>

#include "pair/crossing.hpp"
#include "pair/landed_pair.hpp"
#include "pair/separation.hpp"

namespace collide::detail {
namespace {

// A time that passes `test`, at most `most` before `time`, with one that fails within `grain`
// after.
template <class Test>
std::optional<double> latest_time(double time, double most, double grain, const Test& test) {
    double fails = time;
    for (double share = 0; share <= 1 && time * share <= most;
         share = std::max(2 * share, 0x1p-52)) {
        double passes = time - time * share;
        if (test(passes)) {
            while (fails - passes > std::max(grain, fails * 0x1p-51)) {
                const double middle = passes / 2 + fails / 2;
                (test(middle) ? passes : fails) = middle;
            }
            return passes;
        }
        if (passes == 0) {
            break;
        }
        fails = passes;
    }
    return std::nullopt;
}

double whirl_speed(const Fields& shape) {
    return shape.spin == 0 ? 0 : std::abs(shape.spin) * arm_of(shape);
}

class Lander {
public:
    Lander(const Fields& a, const Fields& b, const Contact& found) : a_(a), b_(b), found_(found) {}

    [[nodiscard]] std::optional<Contact> contact() {
        if (found_.time == 0 && !plain_ && !Ring(a_).is_point() && !Ring(b_).is_point()) {
            return found_;
        }
        if (plain_ && !closes_from_start()) {
            return std::nullopt;
        }
        const auto parted = latest_time(found_.time, moment_, moment_, [this](double time) {
            return LandedPair(a_, b_, time).is_parted(found_at(time), doubt_);
        });
        if (parted) {
            return found_at(*parted);
        }
        // Shares of the tolerance: the first leaves room for the next sweep.
        for (const double share : {0.5, 1.0}) {
            if (const std::optional<Contact> earlier = before_overlap(share)) {
                return earlier;
            }
        }
        return found_;
    }

private:
    // At a start in contact, a vertex may sink behind a face while the pair parts by another.
    bool closes_from_start() {
        const LandedPair start(a_, b_, 0);
        // Acceleration may take a point off the end of a face, and back to graze it.
        const bool may_return = found_.time > 0 && pull_ != Xy{0, 0} && start.has_point();
        if (may_return || start.clearance(found_.normal) > 1) {
            return true;
        }
        const Xy best = start.best_normal();
        if (found_.time == 0 && dot(best, found_.normal) < -1 + 0x1p-20) {
            found_.normal = best;  // both sides of a sliver are at hand
        }
        return start.clearance(best) > 1 || !(start.recede(best) || start.pass_by());
    }

    // For a pair that closes too slowly along the normal for a moment to part them. A plain pair
    // has only the one contact, so any time since it began will do.
    [[nodiscard]] std::optional<Contact> before_overlap(double share) const {
        const auto is_clear = [&](double time) {
            const LandedPair pair(a_, b_, time);
            return !pair.overlaps(share) && (!plain_ || time == 0 || !pair.is_thin() ||
                                             dot(pair.best_normal(), found_.normal) > -0.5);
        };
        const double most = plain_ ? found_.time : std::max(moment_, found_.time * 0x1p-20);
        const std::optional<double> time = latest_time(found_.time, most, moment_, is_clear);
        if (!time) {
            return std::nullopt;
        }
        const LandedPair pair(a_, b_, *time);
        const Gap gap = pair.gap();
        const Contact there{*time, pair.best_normal(), gap.point_b};
        if (found_.time - *time > moment_) {
            return gap.distance <= doubt_ ? std::optional(there) : std::nullopt;
        }
        return !spins_ && pair.closes(there.normal) && is_truer(pair, there.normal)
                   ? there
                   : found_at(*time);
    }

    [[nodiscard]] bool is_truer(const LandedPair& pair, Xy normal) const {
        if (!plain_) {
            return pair.has_point() && pair.gap().distance > 0 && !pair.is_parted(found_, doubt_);
        }
        const double clearance = pair.clearance(found_.normal);
        const bool keeps_side = pair.is_thin() && clearance > 0x1p-7;
        return !keeps_side && pair.clearance(normal) > clearance + 0x1p-6;
    }

    [[nodiscard]] Contact found_at(double time) const {
        const Xy carry = b_.velocity + b_.acceleration * (time / 2 + found_.time / 2);
        return {time, found_.normal, found_.point + carry * (time - found_.time)};
    }

    const Fields& a_;
    const Fields& b_;
    Contact found_;
    Xy pull_ = a_.acceleration - b_.acceleration;
    bool spins_ = a_.spin != 0 || b_.spin != 0;
    bool plain_ = !spins_ && Ring(a_).convex() && Ring(b_).convex();

    // The contact's point holds, well within the promised accuracy, for so far and so long.
    double doubt_ = 32 * tolerance_factor *
                    std::max({magnitude(a_), magnitude(b_), largest(found_.point) / 2,
                              fall_of(a_, b_, found_.time) / 16});
    double moment_ = falling_root(doubt_,
                                  -length(a_.velocity - b_.velocity + pull_ * found_.time) -
                                      (whirl_speed(a_) + whirl_speed(b_)),
                                  -taxicab(pull_));
};

}  // namespace

[[gnu::noinline]] std::optional<Contact> landed(const Fields& a, const Fields& b,
                                                const Contact& found) {
    if (in_order(a, b)) {
        return Lander(a, b, found).contact();
    }
    std::optional<Contact> contact =
        Lander(b, a, {found.time, -found.normal, found.point}).contact();
    if (contact) {
        contact->normal = Xy{0, 0} - contact->normal;
    }
    return contact;
}

}  // namespace collide::detail
