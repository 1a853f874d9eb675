// Each day a customer has between 0 and 10 coins to spend.
+!consider(Price)[source(Seller)] : Price <= math.random(10) <- .send(Seller, achieve, sell(Price)).
+!consider(_).
