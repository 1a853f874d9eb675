#include "tools/labs/labs.h"

#include <memory>
#include <nlohmann/json.hpp>

#include "tools/labs/navigation_lab.h"
#include "tools/labs/posture_lab.h"

namespace conatus::engine::labs {

Labs make_labs(const std::stop_token& closing, const syntax::Encoding& encoding) {
  return
      [postures = std::make_shared<const PostureLab>(),
       clones = std::make_shared<NavigationLab>(closing), encoding](const nlohmann::json& fields) {
        const Given request(fields);
        const std::string& command = request["command"].text();
        if (command == "lab.posture.cases") return postures->cases();
        if (command == "lab.posture.step") return postures->step(request);
        if (command == "lab.navigation.rules") return NavigationLab::rules();
        if (command == "lab.navigation.walk") return NavigationLab::walk(request);
        if (command == "lab.navigation.read") return clones->read(request, encoding);
        if (command == "lab.navigation.train") return clones->train(request);
        if (command == "lab.navigation.run") return clones->run(request);
        if (command == "lab.navigation.map") return clones->map(request);
        throw Error("unknown command " + command);
      };
}

}  // namespace conatus::engine::labs
