# scripts/fuzz builds these with clang and the sanitizers, and runs them.
file(GLOB reference_sources CONFIGURE_DEPENDS ../reference/*.cpp)
list(FILTER reference_sources EXCLUDE REGEX "_test\\.cpp$")
add_library(fuzz_reference STATIC ${reference_sources})
set_target_properties(fuzz_reference PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(fuzz_reference PUBLIC ..)
target_link_libraries(fuzz_reference PUBLIC collide::collide)

# Only the library is instrumented, so that its coverage alone steers the search.
target_compile_options(fuzz_reference PUBLIC -fno-sanitize=all -ffp-contract=off -Wall -Wextra)

foreach(target polygon pair world)
    add_executable(fuzz_${target} ${target}.cpp)
    target_link_libraries(fuzz_${target} PRIVATE fuzz_reference)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()
