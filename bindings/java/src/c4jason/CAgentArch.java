package c4jason;

import jason.architecture.AgArch;

/** For classes that extend it. Any agent can use artifacts, whatever its architecture. */
public class CAgentArch extends AgArch {}
