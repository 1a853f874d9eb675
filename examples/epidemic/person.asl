+setup <- network.join; space.publish(health, susceptible).

// A person takes no turn until it is exposed.
@[atomic] +exposed : not caught
   <- +caught;
      space.publish(health, infected);
      !!be_ill.

+!be_ill : conatus.parameter(spread, Spread) & conatus.parameter(recovery, Recovery)
   <- .wait({+tick(_)});
      .send(space.sample(linked, Spread), signal, exposed);
      if (math.random < Recovery) { space.publish(health, recovered) } else { !be_ill }.
