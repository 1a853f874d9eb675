// Waters each plant that dries out, and refills the can when it runs empty.

+dry(Plant) <- !water(Plant).

+!water(Plant) <- pour(Plant); .print("watered the ", Plant).
-!water(Plant)[env_failure_reason(empty)] <- refill; .print("refilled the can"); !water(Plant).
