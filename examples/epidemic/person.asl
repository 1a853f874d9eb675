+setup <- network.join; space.publish(health, susceptible).

// Until then, a person sleeps and costs nothing.
@[atomic] +exposed : not caught
   <- +caught;
      space.publish(health, infected);
      !!be_ill.

+!be_ill : conatus.parameter(spread, Spread) & conatus.parameter(recovery, Recovery)
   <- .wait({+tick(_)});
      .send(space.sample(linked, Spread), signal, exposed);
      if (math.random < Recovery) { space.publish(health, recovered) } else { !be_ill }.
