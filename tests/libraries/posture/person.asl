{ include("conatus/posture.asl") }
{ include("../remote.asl") }

+!assert_partners(Expected)
   <- .findall(Partner, posture::partner(Partner), Actual);
      !assert_equals(Expected, Actual).
