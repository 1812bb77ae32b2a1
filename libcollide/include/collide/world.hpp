// Many bodies: casts, move-and-slide and simulation.
#pragma once

#include <collide/body.hpp>
#include <collide/collision.hpp>
#include <collide/entity.hpp>
#include <collide/event.hpp>
#include <collide/pair.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace collide {

/// Which bodies a query sees.
struct Filter {
    std::uint32_t mask = all_layers;  ///< Those whose layer has a bit in this.
    std::optional<Body> ignore{};     ///< Except this one.
};

/// A collision whose `b` is a body.
struct Hit : Collision {
    Body body;
};

/// A separation whose `b` is a body.
struct Nearest : Separation {
    Body body;
};

/// What a moved body does on meeting another.
enum class Response : std::uint8_t {
    slide,   ///< Goes on along the surface.
    bounce,  ///< Is reflected.
    touch,   ///< Stops.
    cross,   ///< Passes through; the hit is still reported.
    ignore,  ///< Passes through unreported.
};

/// A move that has changed course this many times ends where it is.
inline constexpr std::size_t max_move_legs = 100'000;

/// Chooses the response to a body, once in a move and only if it is met. It may ask the world
/// questions; if it changes a body, the move throws std::logic_error.
using ResponseChooser = std::function<Response(Body other)>;

/// Where a move ends and what it met, in order. A hit's time is the fraction of the move done.
struct Moved {
    Vec2 position{0, 0};
    std::vector<Hit> hits;
};

namespace detail {
struct WorldState;
}

/// A set of bodies with an index that looks after itself.
///
/// Const calls are safe from several threads at once. A handle to a removed body or from another
/// world, like any bad number, throws std::invalid_argument and changes nothing.
class World {
public:
    World();
    explicit World(const Vec2& gravity);

    /// A copy goes on exactly as the original would, and takes the same handles.
    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] Vec2 gravity() const;
    void set_gravity(const Vec2& gravity);

    Body add(const Entity& entity, const BodyOptions& options = {});
    void remove(Body body);

    /// Changes a body's shape, place or motion at once, sweeping nothing.
    void set(Body body, const Entity& entity);
    void set_options(Body body, const BodyOptions& options);

    [[nodiscard]] bool contains(Body body) const;
    [[nodiscard]] Entity entity(Body body) const;
    [[nodiscard]] BodyOptions options(Body body) const;
    [[nodiscard]] std::size_t size() const;

    /// Every body, oldest first.
    [[nodiscard]] std::vector<Body> bodies() const;

    /// The first of the hits that `cast_all` gives.
    [[nodiscard]] std::optional<Hit> cast(const Entity& mover, double interval = 1,
                                          const Filter& filter = {}) const;

    /// `dynamic_collision` of `mover` with each body: earliest first, then oldest body first.
    [[nodiscard]] std::vector<Hit> cast_all(const Entity& mover, double interval = 1,
                                            const Filter& filter = {}) const;

    /// The bodies that overlap `shape`, oldest first.
    [[nodiscard]] std::vector<Body> overlapping(const Entity& shape,
                                                const Filter& filter = {}) const;

    /// The body at the least signed distance from `shape`; the oldest of them on a tie.
    [[nodiscard]] std::optional<Nearest> nearest(const Entity& shape,
                                                 const Filter& filter = {}) const;

    /// Moves a body of any type by `displacement`, as far as the other bodies let it.
    Moved move(Body body, const Vec2& displacement, Response response = Response::slide);
    Moved move(Body body, const Vec2& displacement, const ResponseChooser& choose);

    /// What `move` would return, without moving.
    [[nodiscard]] Moved check(Body body, const Vec2& displacement,
                              Response response = Response::slide) const;
    [[nodiscard]] Moved check(Body body, const Vec2& displacement,
                              const ResponseChooser& choose) const;

    /// Runs the world for `dt` and returns its events in time order.
    ///
    /// `on_begin` runs at the moment of each `begin`, and may add, change or remove bodies. If it
    /// throws, the error reaches the caller and the world stays valid.
    /// @throws std::invalid_argument if `dt` is negative or not finite, or would take a body out of
    /// range or turn it by more than `max_sweep_angle`.
    /// @throws std::length_error if about a thousand bodies meet on one spot, or handlers change
    /// bodies without end.
    /// @throws std::logic_error if called from a handler.
    std::vector<Event> step(double dt, const EventHandler& on_begin = {});

private:
    // A world that was moved from has no state, and acts as an empty one.
    [[nodiscard]] const detail::WorldState& state() const;
    detail::WorldState& state();

    /// Shared only with a call in progress, whose callback may replace or destroy the world.
    std::shared_ptr<detail::WorldState> state_;
};

}  // namespace collide
