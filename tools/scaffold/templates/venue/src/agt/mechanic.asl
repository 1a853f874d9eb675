// The stock worker does all that world.toml asks for. A plan here adds to it, or changes a policy.
{ include("conatus/worker.asl") }

+!task::on(done(step(job(Number, repair, _), mend))) <- .print("bicycle ", Number, " is mended").
