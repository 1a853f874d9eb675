+!goal$i.  // conatus: ignore unused-plan
