# Each example is also a test of what it prints.
function(add_example name output)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE collide::collide)
    add_test(NAME example_${name} COMMAND ${name})
    set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

add_example(thin_wall "0.1   hit  +hit at x = 10\n.*1000000   MISSED +hit at x = 10\n$")
add_example(platformer "^took the coin in frame 10\nstopped at 9, 0\n$")
