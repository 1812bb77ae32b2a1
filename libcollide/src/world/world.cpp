// A world's bodies: adding, changing and removing them.
#include <collide/world.hpp>
#include <stdexcept>

#include "shapes/checks.hpp"
#include "world/state.hpp"

namespace collide {

using namespace detail;

namespace {

void check_options(const BodyOptions& options) {
    if (options.type > BodyType::dynamic) {
        refuse("type", "static, kinematic or dynamic", static_cast<double>(options.type));
    }
    const bool immovable = options.mass == infinity && options.type != BodyType::dynamic;
    if (!(options.mass > 0 && options.mass <= max_magnitude) && !immovable) {
        refuse("mass", "above 0 and at most 1e30", options.mass);
    }
    if (!(options.elasticity >= 0 && options.elasticity <= 1)) {
        refuse("elasticity", "from 0 to 1", options.elasticity);
    }
    checked_non_negative("friction", options.friction);
    if (options.one_way && checked("one_way x", "one_way y", *options.one_way) == Xy{0, 0}) {
        throw std::invalid_argument("one_way must point to the solid side, but is (0, 0)");
    }
}

}  // namespace

World::World() : state_(std::make_shared<WorldState>()) {}
World::World(const Vec2& gravity) : World() { set_gravity(gravity); }

World::World(const World& other) {
    if (other.state_) {
        state_ = std::make_shared<WorldState>(*other.state_);
    }
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
    if (this != &other) {
        *this = World(other);
    }
    return *this;
}

const WorldState& World::state() const {
    if (!state_) [[unlikely]] {
        static const WorldState empty{};
        return empty;
    }
    return *state_;
}

WorldState& World::state() {
    if (!state_) [[unlikely]] {
        state_ = std::make_shared<WorldState>();
    }
    return *state_;
}

Vec2 World::gravity() const { return vec(state().gravity); }

void World::set_gravity(const Vec2& gravity) {
    WorldState& world = state();
    world.gravity = checked("gravity x", "gravity y", gravity);
    if (world.simulation) {
        world.simulation->gravity_changed();
    }
}

Body World::add(const Entity& entity, const BodyOptions& options) {
    check_options(options);
    WorldState& world = state();
    return world.bodies.handle(world.add(entity.fields(), options));
}

void World::remove(Body body) { state().remove(state().bodies.slot_of(body)); }

void World::set(Body body, const Entity& entity) {
    state().set_fields(state().bodies.slot_of(body), entity.fields());
}

void World::set_options(Body body, const BodyOptions& options) {
    check_options(options);
    state().set_options(state().bodies.slot_of(body), options);
}

bool World::contains(Body body) const { return state().bodies.contains(body); }
Entity World::entity(Body body) const {
    return Entity(state().fields(state().bodies.slot_of(body)));
}
BodyOptions World::options(Body body) const {
    return state().bodies.options(state().bodies.slot_of(body));
}
std::size_t World::size() const { return state().bodies.size(); }

std::vector<Body> World::bodies() const { return state().bodies.handles(state().bodies.slots()); }

}  // namespace collide
