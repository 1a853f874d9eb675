{ include("conatus/waiter.asl") }

social::rule(use(order(_, customer3, _), _), social) :- conatus.parameter(forced, true).
social::rule(_, performance) :- conatus.parameter(forced, true).
