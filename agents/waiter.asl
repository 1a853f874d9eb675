// The bar's worker. docs/bar.md describes it.
settings::usual_account(brief).
task::team(waiter).

{ include("conatus/worker.asl") }

!regulate.
+!regulate : conatus.setting(self_regulation, false, true) & task::colleagues(All)
   <- !social::regulate(world.order_time(waiter, spot), .length(All)).
+!regulate.
