// `move` and `check`: a displacement followed leg by leg, from one set of contacts to the next.
#include <algorithm>
#include <collide/world.hpp>
#include <stdexcept>

#include "pair/result.hpp"
#include "shapes/checks.hpp"
#include "world/slide.hpp"
#include "world/surroundings.hpp"

namespace collide {

using namespace detail;

namespace {

bool same_normal(Xy a, Xy b) { return largest(a - b) <= 0x1p-30; }

/// The normals of the faces that a leg runs along. More than four add nothing.
class Supports {
public:
    [[nodiscard]] std::span<const Xy> normals() const { return {normals_.data(), count_}; }
    [[nodiscard]] bool full() const { return count_ == normals_.size(); }
    void clear() { count_ = 0; }

    [[nodiscard]] bool has(Xy normal) const {
        return std::ranges::any_of(normals(),
                                   [normal](Xy one) { return same_normal(normal, one); });
    }

    void add(Xy normal) {
        if (!full() && !has(normal)) {
            normals_[count_++] = normal;
        }
    }

private:
    std::array<Xy, 4> normals_{};
    std::size_t count_ = 0;
};

class Journey {
public:
    // NOLINTNEXTLINE(*-member-init): `room_` is raw memory
    Journey(const WorldState& world, Body body, const Vec2& displacement, Response response,
            const ResponseChooser* choose)
        : world_(world),
          responses_(world, world.bodies.slot_of(body), checked_response(response), choose),
          around_(world, body.slot, responses_, &memory_),
          intent_(checked("dx", "dy", displacement)),
          leg_{around_.start(), intent_},
          goal_(checked("x + dx", "y + dy", vec(leg_.at(1)))) {}

    Moved run() && {
        // No path is longer than the displacement, so one search serves most moves.
        gathered_ = around_.gather_around(length(intent_));
        if (gathered_ && around_.empty()) {
            return {vec(goal_), {}};
        }
        contacts_.reserve(4);
        for (std::size_t legs = 0; legs < max_move_legs && leg_.way != Xy{0, 0} && stalls_ < 8;
             ++legs) {
            follow_leg();
        }
        return {vec(leg_.from), std::move(hits_)};
    }

private:
    void follow_leg() {
        const double time = first_stop();
        if (time == infinity) {
            leg_ = {end_of_leg(), {0, 0}};
            return;
        }
        const Xy exact = leg_.at(time);
        const Xy rest = leg_.way * (1 - time);
        stalls_ = largest(exact - leg_.from) > instant_tolerances * hair_ ? 0 : stalls_ + 1;
        done_ += (1 - done_) * time;
        if (const auto past =
                contacts_.empty() ? exact : around_.sidestep(leg_, time, hair_, contacts_)) {
            const double lag = dot(exact - *past, leg_.heading());
            if (const double lift = cross(leg_.heading(), *past - exact); lift != 0) {
                supports_.add(perp(leg_.heading()) * std::copysign(1.0, lift));
            }
            goal_ = goal_ + (*past - exact) + leg_.heading() * lag;
            leg_ = {*past, rest + leg_.heading() * lag};
            return;
        }

        // A contact at the very end has no motion left, so the turn is worked out on the whole leg.
        previous_supports_ = supports_;
        supports_.clear();
        for (const Meeting& contact : contacts_) {
            supports_.add(xy(contact.hit.normal));
        }
        const Xy position = arrive(time, exact);
        const Xy way = turn(position, exact, 1 - time);
        const Xy turned = way * (1 - time);
        for (const auto axis : {&Xy::x, &Xy::y}) {
            if (way.*axis == 0) {
                goal_.*axis = position.*axis;
            } else if (way.*axis != leg_.way.*axis) {
                goal_.*axis = (bounced_ ? exact : position).*axis + turned.*axis;
            }
        }
        leg_ = {position, bounced_ && time < 1 ? goal_ - position : turned};
    }

    [[nodiscard]] Xy end_of_leg() const {
        // Only a long way towards the origin shrinks the tolerance much.
        if (!close_ && largest(leg_.way) <= largest(leg_.from) / 2) {
            return goal_;
        }
        // Off the path that was swept, a thin mover could be on the far side of a line.
        const bool strays = around_.thin() && largest(goal_ - leg_.at(1)) > hair_ / 8;
        return arrive(1, strays ? leg_.at(1) : goal_);
    }

    /// Where the mover is put on reaching `end` at `time`.
    [[nodiscard]] Xy arrive(double time, const Xy& end) const {
        const Xy settled = around_.settle(leg_, end, supports_.normals());
        if (!around_.thin() || !around_.is_pinched(settled)) {
            return settled;
        }
        return leg_.at(std::max(time - leg_.time_for(24 * around_.tolerance_at(settled)), 0.0));
    }

    /// When the leg is first interrupted. Fills `contacts_`, and reports what is crossed until
    /// then. Infinity if it is not.
    double first_stop() {
        // A long leg is searched in growing windows, so its cost goes by how far it gets.
        double window = 1;
        for (int tries = 0; !gathered_; ++tries, window /= 8) {
            if (around_.gather_along(leg_, window, tries < 8 ? 16 : world_.bodies.size())) {
                break;
            }
        }
        while (true) {
            if (const double time = first_stop_within(window); time != infinity || window == 1) {
                return time;
            }
            window *= 8;
            around_.gather_along(leg_, window, world_.bodies.size());
        }
    }

    double first_stop_within(double window) {
        contacts_.clear();
        close_ = around_.sweep(leg_, 1, contacts_);
        if (const auto lift =
                around_.thin() ? around_.lift_to_joint(leg_, contacts_) : std::nullopt) {
            leg_.from = leg_.from + *lift;
            goal_ = goal_ + *lift;
            contacts_.clear();
            around_.sweep(leg_, 1, contacts_);
        }
        if (contacts_.empty()) {
            return infinity;
        }
        std::sort(contacts_.begin(), contacts_.end(), [](const Meeting& a, const Meeting& b) {
            return a.hit.time != b.hit.time ? a.hit.time < b.hit.time : a.obstacle < b.obstacle;
        });
        double stop = infinity;
        std::size_t kept = 0;
        for (const Meeting& meeting : contacts_) {
            if (meeting.hit.time > window) {
                break;
            }
            const Response response = responses_.to(*meeting.obstacle);
            if (!is_solid(response) || meeting.role == Meeting::Role::leaving) {
                pass(meeting, response);
                continue;
            }
            if (stop == infinity) {
                stop = meeting.hit.time;
                hair_ = around_.tolerance_at(leg_.at(stop));
                window = stop + leg_.time_for(instant_tolerances * hair_);
            }
            if (meeting.role == Meeting::Role::blocks) {
                contacts_[kept++] = meeting;
            }
        }
        contacts_.resize(kept);
        return stop;
    }

    /// Reports a body that does not stop the mover, once.
    void pass(const Meeting& meeting, Response response) {
        if (response == Response::cross) {
            Meeting crossed = meeting;
            crossed.hit.time = meeting.hit.depth > 0 ? 0 : meeting.hit.time;
            report(crossed, done_ + (1 - done_) * crossed.hit.time);
            responses_.ignore(meeting.obstacle->slot);
        } else if (is_solid(response) && done_ == 0 && stalls_ == 0) {
            report(meeting, 0);
        }
    }

    void report(const Meeting& meeting, double time) {
        hits_.reserve(2);
        Hit& hit =
            hits_.emplace_back(Hit{meeting.hit, world_.bodies.handle(meeting.obstacle->slot)});
        hit.time = hits_.size() > 1 ? std::max(time, hits_[hits_.size() - 2].time) : time;
        hit.axis = axis_of(xy(hit.normal));
    }

    /// Whether `way` is blocked at once. What blocks it joins `contacts_` and `normals_`.
    bool is_blocked(const Xy& position, const Xy& way) {
        const Leg probe{position, way / largest(way)};
        const auto before = static_cast<std::ptrdiff_t>(contacts_.size());
        around_.sweep(probe, instant_tolerances * hair_, contacts_);
        const auto lets_pass = [this](const Meeting& meeting) {
            return meeting.role != Meeting::Role::blocks ||
                   !is_solid(responses_.to(*meeting.obstacle));
        };
        contacts_.erase(std::remove_if(contacts_.begin() + before, contacts_.end(), lets_pass),
                        contacts_.end());
        const std::span<const Meeting> found(contacts_.begin() + before, contacts_.end());
        if (found.empty() || around_.sidestep(probe, found[0].hit.time, hair_, found)) {
            contacts_.erase(contacts_.begin() + before, contacts_.end());
            return false;
        }
        for (const Meeting& meeting : found) {
            normals_.push_back(xy(meeting.hit.normal));
        }
        return true;
    }

    Xy slide_of(const Xy& position, const Xy& way) {
        return nearest_slide(way, normals_, [&](Xy slide) { return is_blocked(position, slide); });
    }

    /// What the leg's way becomes at `contacts_`, with the share `left` of it still to go.
    Xy turn(const Xy& position, const Xy& exact, double left) {
        normals_.clear();
        normals_.reserve(4);
        for (const Meeting& contact : contacts_) {
            normals_.push_back(xy(contact.hit.normal));
        }
        const std::size_t met = contacts_.size();
        other_faces_.clear();
        for (std::size_t i = 0; i < met; ++i) {
            if (const auto other = around_.other_face({exact, leg_.way}, contacts_[i], hair_)) {
                normals_.push_back(*other);
                other_faces_.emplace_back(i, *other);
            }
        }
        Xy way = slide_of(position, leg_.way);
        for (const auto& [i, other] : other_faces_) {
            if (way != Xy{0, 0} && way == along_surface(leg_.way, other)) {
                contacts_[i].hit.normal = vec(other);
            }
        }
        const Response response = report_contacts(exact, way, met);
        bounced_ = response == Response::bounce;
        if (response == Response::touch || left == 0) {
            return {0, 0};
        }
        if (bounced_) {
            way = way + (way - leg_.way);
            if (way != Xy{0, 0} && is_blocked(position, way)) {
                way = slide_of(position, way);
                bounced_ = false;
            }
            supports_.clear();
            intent_ = way * (left / std::max(1 - done_, 0x1p-53));
        } else if (way != Xy{0, 0} && dot(way / largest(way), intent_) <= 0) {
            // Sliding on would climb back against the displacement, and the next move undo it.
            way = slide_of(position, intent_ * ((1 - done_) / left));
        }
        return way;
    }

    /// Reports the contacts that are real surfaces, and returns the strictest of their responses.
    /// The first `met` were hit; the others were found in the way of a slide.
    Response report_contacts(const Xy& position, const Xy& slide, std::size_t met) {
        const double slack = 0x1p-30 * largest(leg_.way);
        const auto differs = [this](Xy normal) { return !same_normal(normal, normals_[0]); };
        const auto firm = [&](const Meeting& contact) {
            return around_.is_firm(position, contact, instant_tolerances * hair_);
        };
        const bool wedged = slide == Xy{0, 0} && !around_.thin() &&
                            std::any_of(normals_.begin(), normals_.end(), differs) &&
                            std::any_of(contacts_.begin(), contacts_.end(), firm);
        Response strictest = Response::slide;
        supports_.clear();
        for (std::size_t i = 0; i < contacts_.size(); ++i) {
            const Meeting& contact = contacts_[i];
            const Xy normal = xy(contact.hit.normal);
            const double parting = dot(normal, slide);
            const bool known = supports_.has(normal) || previous_supports_.has(normal);
            if (parting < -slack || (i >= met && (parting > slack || known || supports_.full())) ||
                (wedged && !firm(contact)) ||
                (parting > slack && !around_.is_firm(position, contact, 0))) {
                continue;
            }
            report(contact, done_);
            strictest = std::max(strictest, responses_.to(*contact.obstacle));
            if (parting <= slack) {
                supports_.add(normal);
            }
        }
        return strictest;
    }

    std::array<std::byte, 4096> room_;  ///< Enough for most moves.
    std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size(),
                                                std::pmr::new_delete_resource()};
    const WorldState& world_;
    Responses responses_;
    Surroundings around_;
    Xy intent_;  ///< The whole displacement, as the last bounce left it.
    Leg leg_;
    Xy goal_;          ///< Where the leg ends, without the rounding of its stops.
    double done_ = 0;  ///< The share of the move before this leg.
    double hair_ = 0;  ///< The tolerance at the latest stop.
    int stalls_ = 0;   ///< Stops in a row that got nowhere.
    bool gathered_ = false;
    bool bounced_ = false;
    bool close_ = false;  ///< Whether rounding could put the leg inside something.
    List<Meeting> contacts_{&memory_};
    List<Xy> normals_{&memory_};
    Supports supports_;
    Supports previous_supports_;
    List<std::pair<std::size_t, Xy>> other_faces_{&memory_};  ///< By index in `contacts_`.
    std::vector<Hit> hits_;
};

// A chooser may call `check` itself. Each level holds its lists on the stack, so an endless
// recursion must end as an error before the stack does.
class Nesting {
public:
    Nesting() {
        if (depth() == 64) {
            throw std::logic_error("functions that choose a response are nested more than 64 deep");
        }
        ++depth();
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth(); }

private:
    static int& depth() {
        thread_local int levels = 0;
        return levels;
    }
};

Moved checked_with(const WorldState& world, Body body, const Vec2& displacement,
                   const ResponseChooser& choose) {
    if (!choose) {
        throw std::invalid_argument("the function that chooses a response is empty");
    }
    const Nesting nesting;
    return Journey(world, body, displacement, Response::slide, &choose).run();
}

[[gnu::flatten]] void place(WorldState& world, Body body, const Vec2& position) {
    Fields fields = world.fields(body.slot);
    if (xy(position) != fields.position) {
        move_to(fields, xy(position));
        world.set_fields(body.slot, fields);
    }
}

}  // namespace

Moved World::check(Body body, const Vec2& displacement, Response response) const {
    return Journey(state(), body, displacement, response, nullptr).run();
}

Moved World::check(Body body, const Vec2& displacement, const ResponseChooser& choose) const {
    const std::shared_ptr<const WorldState> kept = state_;
    return checked_with(state(), body, displacement, choose);
}

Moved World::move(Body body, const Vec2& displacement, Response response) {
    Moved moved = check(body, displacement, response);
    place(state(), body, moved.position);
    return moved;
}

Moved World::move(Body body, const Vec2& displacement, const ResponseChooser& choose) {
    WorldState& world = state();
    const std::shared_ptr<const WorldState> kept = state_;
    Moved moved = checked_with(world, body, displacement, choose);
    place(world, body, moved.position);
    return moved;
}

}  // namespace collide
