package c4jason;

import jason.environment.Environment;

/** For classes that extend or start it. The workspaces themselves need no environment. */
public class CartagoEnvironment extends Environment {}
