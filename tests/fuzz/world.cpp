// Random calls on a world: queries against brute force, moves and steps against their promises.
// A failure prints the calls that led to it. For a crash or a hang, COLLIDE_TRACE=1 prints each
// call before it is made.
#include <collide/world.hpp>
#include <map>
#include <set>

#include "reference/cases.hpp"
#include "reference/rows.hpp"
#include "verdict.hpp"

using namespace collide;
using collide::detail::vec;
using collide::detail::xy;
using reference::Dice;
using reference::Spec;

namespace {

using reference::source;

constexpr double room = 24;  // half the width between the walls
constexpr double slack = 1e-9;
constexpr std::size_t walls = 4;

std::string source(const Entity& entity) { return source(reference::describe(entity)); }

std::string source(const BodyOptions& options) {
    using std::to_string;
    return "{BodyType(" + to_string(static_cast<int>(options.type)) + "), " +
           to_string(options.data) + ", " + to_string(options.layer) + ", " +
           to_string(options.mask) + ", " + (options.sensor ? "true, " : "false, ") +
           (options.one_way ? "Vec2" + source(xy(*options.one_way)) : "{}") + ", " +
           source(options.mass) + ", " + source(options.elasticity) + ", " +
           source(options.friction) + "}";
}

bool block(const BodyOptions& a, const BodyOptions& b) {
    return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0 && !a.sensor && !b.sensor &&
           !a.one_way && !b.one_way;
}

bool in_room(const Entity& entity) {
    const Bounds bounds = entity.bounds();
    return bounds.low.minCoeff() >= -room - slack && bounds.high.maxCoeff() <= room + slack;
}

class Run {
public:
    explicit Run(Dice& dice) : dice_(dice), whole_(dice.one_in(2)) {
        world_.set_gravity({0, dice.among({0.0, -10.0})});
        log("World world(Vec2" + source(xy(world_.gravity())) + ")");
        Vec2 corner(room, room);
        for (std::size_t i = 0; i < walls; ++i) {
            const Vec2 next(-corner.y(), corner.x());
            add(segment(corner, next), {.layer = all_layers});
            corner = next;
        }
    }

    void act() {
        const int choice = dice_.whole(0, 9);
        if (choice < 3 || live_.size() == walls) {
            const Entity shape = random_entity();
            add(shape, random_options());
        } else if (choice == 3) {
            edit();
        } else if (choice == 4) {
            query();
        } else if (choice < 7) {
            move();
        } else {
            step();
        }
        expect(world_.bodies() == live_, "the world lists its bodies, oldest first");
    }

private:
    void log(const std::string& call) {
        static const bool trace = std::getenv("COLLIDE_TRACE") != nullptr;
        calls_ += call + ";\n";
        if (trace) {
            std::cerr << call << ";\n";
        }
    }

    void expect(bool holds, const char* rule) const { require(holds, rule, calls_); }
    [[nodiscard]] std::string name(Body body) const {
        return "b" + std::to_string(numbers_.at(body));
    }

    Entity random_entity() {
        const auto shape =
            static_cast<reference::Shape>(dice_.whole(0, reference::small_shapes - 1));
        Spec spec = whole_ ? whole_shape(dice_, shape) : real_shape(dice_, shape);
        spec.shift(whole_ ? dice_.lattice(10) : dice_.within(10));
        spec.velocity = random_motion();
        return build(spec);
    }

    detail::Xy random_motion() {
        const double speed = dice_.among({0, 1, 1, 1, 4, 50});
        return (whole_ ? dice_.lattice(8) : dice_.within(8)) * speed;
    }

    BodyOptions random_options() {
        BodyOptions options{.type = dice_.among({BodyType::static_, BodyType::dynamic,
                                                 BodyType::dynamic, BodyType::kinematic}),
                            .layer = dice_.among({1U, 1U, 2U, 3U}),
                            .mask = dice_.among({all_layers, all_layers, 1U, 2U}),
                            .sensor = dice_.one_in(8),
                            .mass = dice_.among({1.0, 1.0, 3.0, 1e9}),
                            .elasticity = dice_.among({1.0, 0.0, 0.5}),
                            .friction = dice_.among({0.0, 0.0, 0.5})};
        if (dice_.one_in(8)) {
            options.one_way = dice_.among<Vec2>({{0, 1}, {1, 0}});
        }
        return options;
    }

    Body random_body() {
        return live_[static_cast<std::size_t>(
            dice_.whole(walls, static_cast<int>(live_.size()) - 1))];
    }

    void add(const Entity& entity, const BodyOptions& options) {
        live_.push_back(world_.add(entity, options));
        expect(numbers_.emplace(live_.back(), numbers_.size()).second,
               "a handle is never used twice");
        log("Body " + name(live_.back()) + " = world.add(" + source(entity) + ", " +
            source(options) + ")");
    }

    void remove(Body body) {
        log("world.remove(" + name(body) + ")");
        world_.remove(body);
        std::erase(live_, body);
        bool refused = false;
        try {
            world_.remove(body);
        } catch (const std::invalid_argument&) {
            refused = true;
        }
        expect(refused && !world_.contains(body), "a removed body's handle is an error");
    }

    void edit() {
        const Body body = random_body();
        if (dice_.one_in(3)) {
            remove(body);
        } else if (dice_.one_in(3)) {
            const BodyOptions options = random_options();
            log("world.set_options(" + name(body) + ", " + source(options) + ")");
            world_.set_options(body, options);
        } else {
            Entity entity = random_entity();
            if (world_.options(body).type == BodyType::kinematic) {
                entity = entity.spinning(dice_.whole(-6, 6));
            }
            log("world.set(" + name(body) + ", " + source(entity) + ")");
            world_.set(body, entity);
        }
    }

    void query() {
        const Entity plain = random_entity().accelerating({0, dice_.among({0.0, 0.0, -10.0})});
        const Entity probe = plain.spinning(dice_.among({0, 0, 0, 5}));
        const double interval = dice_.among({1.0, 0.0, 0.25, 8.0});
        const Filter filter{.mask = dice_.among({all_layers, 1U, 2U})};
        log("world.cast_all(" + source(probe) + ", " + source(interval) + ", {" +
            std::to_string(filter.mask) + "})");

        std::vector<Hit> hits;
        std::vector<Body> overlapping;
        std::optional<std::pair<double, Body>> nearest;
        for (const Body body : live_) {
            if ((world_.options(body).layer & filter.mask) == 0) {
                continue;
            }
            const Entity other = world_.entity(body);
            if (const auto hit = dynamic_collision(probe, other, interval)) {
                hits.push_back({*hit, body});
            }
            const double gap = distance(probe, other);
            if (gap < 0) {
                overlapping.push_back(body);
            }
            if (!nearest || gap < nearest->first) {
                nearest = {gap, body};
            }
        }
        std::ranges::stable_sort(hits, {}, &Hit::time);
        const auto same = [](const Hit& a, const Hit& b) {
            return a.body == b.body && reference::same_bits(a, b);
        };
        expect(std::ranges::equal(world_.cast_all(probe, interval, filter), hits, same),
               "cast_all equals brute force");
        const auto first = world_.cast(probe, interval, filter);
        expect(hits.empty() ? !first : first && same(*first, hits[0]), "cast equals brute force");
        expect(world_.overlapping(probe, filter) == overlapping, "overlapping equals brute force");
        const auto found = world_.nearest(probe, filter);
        expect(found && nearest == std::pair(found->distance, found->body),
               "nearest equals brute force");
    }

    // Against everything that blocks it, but for kinematic bodies in a step, which may crush it.
    void expect_no_deeper(const World& before, Body body, bool stepped) const {
        const BodyOptions options = world_.options(body);
        const Entity was = before.entity(body);
        const Entity is = world_.entity(body);
        for (const Body other : live_) {
            const BodyOptions others = world_.options(other);
            const bool may_crush =
                stepped && others.type == BodyType::kinematic && crushed_.contains(body);
            if (other != body && block(options, others) && !may_crush) {
                const double old_gap = distance(was, before.entity(other));
                const double gap = distance(is, world_.entity(other));
                require(gap >= (old_gap < 0 ? old_gap - slack : 0),
                        "a body gets no deeper into a solid",
                        calls_ + "// " + name(body) + " to " + name(other) + ": from " +
                            source(old_gap) + " to " + source(gap));
            }
        }
        // A point has no thickness against a wall, so only one that is clear of it has a side.
        if (block(options, world_.options(live_[0])) &&
            in_room(was.rounded(was.radius() + 2 * slack)) && was.kind() != Kind::point) {
            expect(in_room(is), "nothing passes through a wall");
        }
    }

    void move() {
        const Body body = random_body();
        const Vec2 by = vec(random_motion());
        const auto response = dice_.among({Response::slide, Response::bounce, Response::touch});
        log("world.move(" + name(body) + ", " + source(xy(by)) + ", Response(" +
            std::to_string(static_cast<int>(response)) + "))");
        const World before = world_;
        const Moved planned = world_.check(body, by, response);
        const Moved moved = world_.move(body, by, response);
        expect(planned.position == moved.position && planned.hits.size() == moved.hits.size() &&
                   world_.entity(body).position() == moved.position,
               "check foretells move");
        expect(std::ranges::is_sorted(moved.hits, {}, &Hit::time), "a move's hits are in order");
        expect((moved.position - before.entity(body).position()).norm() <= by.norm() + slack,
               "a move goes no further than it was asked to");
        expect_no_deeper(before, body, false);
    }

    // The energy of the dynamic bodies, and a measure of its terms' size.
    [[nodiscard]] std::pair<double, double> energy(const World& world) const {
        double sum = 0;
        double size = 0;
        for (const Body body : live_) {
            const BodyOptions options = world.options(body);
            const Entity entity = world.entity(body);
            if (options.type == BodyType::kinematic) {
                return {0, 0};  // it may do any amount of work
            }
            if (options.type == BodyType::dynamic) {
                const double kinetic = entity.velocity().squaredNorm() / 2;
                // A spinning body's position goes round its pivot, which is what falls freely.
                const double potential = -world.gravity().dot(entity.pivot());
                sum += options.mass * (kinetic + potential);
                size += options.mass * (kinetic + std::abs(potential) + room);
            }
        }
        return {sum, size};
    }

    void follow(const std::vector<Event>& events, double dt) {
        expect(std::ranges::is_sorted(events, {}, &Event::time), "events are in time order");
        for (const Event& event : events) {
            expect(event.time >= 0 && event.time <= dt, "an event is within its step");
            const std::pair<Body, Body> pair = std::minmax(event.a, event.b);
            if (event.type == EventType::begin) {
                expect(contacts_.insert(pair).second, "a touch begins once");
            } else if (event.type == EventType::end) {
                expect(contacts_.erase(pair) == 1, "a touch ends once, after it began");
            } else {
                crushed_.insert(event.a);
            }
        }
        for (const auto& [a, b] : contacts_) {
            expect(world_.contains(a) && world_.contains(b), "removing a body ends its contacts");
        }
    }

    void step_with_handler(double dt) {
        log("// The calls down to the next step are made by its handler, one at each begin");
        int calls = 0;
        const auto events = world_.step(dt, [&](const Event& event) {
            expect(world_.contains(event.a) && world_.contains(event.b),
                   "a handler gets live bodies");
            if (++calls <= 4 && live_.size() > walls) {
                dice_.one_in(2) ? query() : edit();
            }
        });
        log("world.step(" + source(dt) + ", handler)");
        follow(events, dt);
    }

    void step() {
        const double dt = dice_.among({1.0 / 60, 0.25, 1.0, 0.0});
        if (dice_.one_in(4)) {
            step_with_handler(dt);
            return;
        }
        log("world.step(" + source(dt) + ")");
        const World before = world_;
        World copy = world_;
        const std::vector<Event> events = world_.step(dt);
        follow(events, dt);
        const auto same = [](const Event& a, const Event& b) {
            return a.type == b.type && a.time == b.time && a.a == b.a && a.b == b.b &&
                   a.normal == b.normal && a.point == b.point;
        };
        expect(std::ranges::equal(copy.step(dt), events, same), "a copy has the same events");
        for (const Body body : live_) {
            const Entity is = world_.entity(body);
            const Entity was = before.entity(body);
            expect(source(copy.entity(body)) == source(is), "a copy goes on identically");
            const BodyType type = world_.options(body).type;
            if (type == BodyType::dynamic) {
                expect_no_deeper(before, body, true);
            } else {
                const Entity due = type == BodyType::kinematic ? was.advanced(dt) : was;
                expect(
                    (is.position() - due.position()).norm() <= slack * (1 + due.position().norm()),
                    "static bodies stay, and kinematic ones never stop");
            }
        }
        const auto [old_energy, size] = energy(before);
        expect(energy(world_).first <= old_energy + size * slack, "energy does not rise");
    }

    Dice& dice_;  // NOLINT(*-ref-data-members): a run is never assigned
    bool whole_;
    World world_;
    std::vector<Body> live_;
    std::map<Body, std::size_t> numbers_;
    std::set<std::pair<Body, Body>> contacts_;
    std::set<Body> crushed_;
    std::string calls_;
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Dice dice({data, size});
    Run run(dice);
    for (int calls = 0; calls < 60 && !dice.spent(); ++calls) {
        run.act();
    }
    return 0;
}
