{ include("conatus/customer.asl") }

script(customer1, 0, spot1).
script(customer2, 4, spot2).
script(customer3, 8, spot3).
script(customer4, 60, spot4).

customer::arrival(Seconds) :- .my_name(Me) & script(Me, Seconds, _).
customer::spot(Spot) :- .my_name(Me) & script(Me, _, Spot).
