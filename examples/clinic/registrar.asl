{ include("conatus/manager.asl") }

manager::venue(nurse, patient, bed).
