find_package(Eigen3 QUIET NO_MODULE)
collide_require(Eigen3_FOUND Eigen libeigen3-dev)
# Headers only: the package config in Debian 12 asks for a library that does not exist.
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp)
collide_require(XSIMD_INCLUDE_DIR xsimd libxsimd-dev)

# The Perl distribution builds the same files by the same two patterns.
file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp)
file(GLOB avx2_sources CONFIGURE_DEPENDS src/*/*_avx2.cpp)

add_library(collide ${sources})
add_library(collide::collide ALIAS collide)
target_compile_features(collide PUBLIC cxx_std_20)
target_include_directories(collide PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(collide PUBLIC Eigen3::Eigen)
target_include_directories(collide SYSTEM PRIVATE ${XSIMD_INCLUDE_DIR})
# Programs inline an Entity's layout, which a minor version may change.
set_target_properties(collide PROPERTIES POSITION_INDEPENDENT_CODE ON VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Each layer is compiled as one unit, since reading Eigen takes longer than most files do. The batch
# layer is not, as its files differ in instruction set.
set_target_properties(collide PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    if(source MATCHES "/([a-z]+)/[^/]+$" AND NOT CMAKE_MATCH_1 STREQUAL "batch")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
endforeach()

# A fused multiply-add would change the bits from one CPU to the next.
target_compile_options(collide PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math
                       -fno-semantic-interposition -Wall -Wextra)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
