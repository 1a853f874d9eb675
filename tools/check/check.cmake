target_include_directories(conatus SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
