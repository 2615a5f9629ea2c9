<?xml version="1.0"?>
<root BTCPP_format="4" main_tree_to_execute="melee">
  <BehaviorTree ID="melee">
    <Perceive sight="6" lose="8" angle="60" memory="2" target="{target}" interval="0.1">
      <Fallback>
        <When key="{activity}" value="hit" aborts="both">
          <ReactToHit />
        </When>
        <When key="{target}" aborts="both">
          <Fallback name="fight">
            <Sequence name="strike">
              <Set key="{activity}" value="approach" />
              <Focus />
              <SetSpeed gait="run" />
              <Parallel success_count="-1" failure_count="1">
                <Equip weapon="sword" />
                <MoveTo target="{target}" radius="1.5" spread="true" fit="true" />
              </Parallel>
              <Set key="{activity}" value="action" />
              <Focus target="{target}" />
              <Attack target="{target}" range="1.5" swings="3" fit="true" />
              <Wait seconds="0.7" deviation="0.3" />
            </Sequence>
            <Sequence name="out of reach">
              <Focus target="{target}" />
              <Wait seconds="0.2" />
            </Sequence>
          </Fallback>
        </When>
        <Listen memory="2" noise="{noise}" interval="0.1">
          <Fallback name="peace">
            <When key="{noise}" aborts="both">
              <Sequence name="investigate">
                <Set key="{activity}" value="approach" />
                <SetSpeed gait="run" />
                <ForceSuccess>
                  <MoveTo place="{noise}" radius="1" />
                </ForceSuccess>
                <Set key="{activity}" value="wait" />
                <Wait seconds="0.5" />
              </Sequence>
            </When>
            <Sequence name="patrol">
              <Set key="{activity}" value="patrol" />
              <Equip weapon="none" />
              <SetSpeed gait="walk" />
              <ForceSuccess>
                <Patrol radius="5" />
              </ForceSuccess>
              <Wait seconds="1" deviation="0.5" />
            </Sequence>
          </Fallback>
        </Listen>
      </Fallback>
    </Perceive>
  </BehaviorTree>
  <TreeNodesModel>
    <Decorator ID="When">
      <input_port name="key">What to test</input_port>
      <input_port name="value">What to compare it with</input_port>
      <input_port name="test" type="std::string">Left out, it is equal if there is a value, and otherwise set</input_port>
      <input_port name="aborts" type="std::string" default="none">What it drops when its result changes</input_port>
      <MetadataFields>
        <Metadata description="Runs its child if a test of the blackboard holds" />
      </MetadataFields>
    </Decorator>
    <Action ID="Wait">
      <input_port name="seconds" type="float">How long</input_port>
      <input_port name="deviation" type="float" default="0">Seconds more or less, at random</input_port>
      <MetadataFields>
        <Metadata description="Waits, and succeeds" />
      </MetadataFields>
    </Action>
    <Action ID="Set">
      <output_port name="key">What to write</output_port>
      <input_port name="value">Left out, the key is unset</input_port>
      <MetadataFields>
        <Metadata description="Writes to the blackboard" />
      </MetadataFields>
    </Action>
    <Decorator ID="Perceive">
      <input_port name="sight" type="float" default="6">Metres within which it notices a hostile</input_port>
      <input_port name="lose" type="float" default="8">Metres beyond which it loses sight of one</input_port>
      <input_port name="angle" type="float" default="60">Degrees that it sees to either side of its facing</input_port>
      <input_port name="memory" type="float" default="2">Seconds for which it keeps a target out of sight, once it is not on its way to where that was</input_port>
      <output_port name="target" type="traceur::CharacterId" default="{target}">Unset while it has none</output_port>
      <output_port name="visible" type="bool">Whether the target is in sight</output_port>
      <output_port name="distance" type="float">Metres to the target</output_port>
      <output_port name="last_seen" type="traceur::Point">Where a target last was in sight</output_port>
      <input_port name="interval" type="float" default="0.1">Seconds between calls</input_port>
      <input_port name="deviation" type="float" default="0">Seconds more or less, at random</input_port>
      <MetadataFields>
        <Metadata description="Finds a target, and keeps it until it is forgotten" />
      </MetadataFields>
    </Decorator>
    <Decorator ID="Listen">
      <input_port name="memory" type="float" default="2">Seconds for which it keeps a noise that it is not going to</input_port>
      <output_port name="noise" type="traceur::Point" default="{noise}">Unset while it has none, or has a target</output_port>
      <input_port name="interval" type="float" default="0.1">Seconds between calls</input_port>
      <input_port name="deviation" type="float" default="0">Seconds more or less, at random</input_port>
      <MetadataFields>
        <Metadata description="Keeps the place of the last noise that it heard" />
      </MetadataFields>
    </Decorator>
    <Action ID="Focus">
      <input_port name="target" type="traceur::CharacterId">Left out, it faces the way that it goes</input_port>
      <MetadataFields>
        <Metadata description="Keeps facing a character from now on" />
      </MetadataFields>
    </Action>
    <Action ID="SetSpeed">
      <input_port name="gait" type="std::string">walk, run or sprint</input_port>
      <MetadataFields>
        <Metadata description="Sets the gait from now on" />
      </MetadataFields>
    </Action>
    <Action ID="MoveTo">
      <input_port name="target" type="traceur::CharacterId">Whom to go to</input_port>
      <input_port name="place" type="traceur::Point">Where to go if there is no target: x;y;z</input_port>
      <input_port name="radius" type="float" default="0.3">Metres from there at which it has arrived</input_port>
      <input_port name="spread" type="bool" default="false">Takes a side of the target that no friend has</input_port>
      <input_port name="fit" type="bool" default="false">The radius is for two default bodies, and is fitted to these</input_port>
      <MetadataFields>
        <Metadata description="Finds its way, with parkour; fails if there is none" />
      </MetadataFields>
    </Action>
    <Action ID="Patrol">
      <input_port name="radius" type="float" default="5">With no path: metres from where it began</input_port>
      <MetadataFields>
        <Metadata description="Goes to the next point of its path, or to a random place nearby" />
      </MetadataFields>
    </Action>
    <Action ID="Equip">
      <input_port name="weapon" type="std::string">One that it carries, or none</input_port>
      <MetadataFields>
        <Metadata description="Takes a weapon in hand" />
      </MetadataFields>
    </Action>
    <Action ID="Attack">
      <input_port name="target" type="traceur::CharacterId" default="{target}">Whom</input_port>
      <input_port name="range" type="float" default="200">Metres beyond which it fails</input_port>
      <input_port name="swings" type="int" default="1">Of a blade's combo, while the target is in range</input_port>
      <input_port name="fit" type="bool" default="false">The range is for two default bodies, and is fitted to these</input_port>
      <MetadataFields>
        <Metadata description="Swings the blade in hand, or shoots the bow ahead of a moving target" />
      </MetadataFields>
    </Action>
    <Action ID="ReactToHit">
      <output_port name="attacker" type="traceur::CharacterId">Who did it, if that is known</output_port>
      <MetadataFields>
        <Metadata description="Lasts as long as the reaction to a hit" />
      </MetadataFields>
    </Action>
    <Action ID="ChoosePlaceToAvoid">
      <input_port name="target" type="traceur::CharacterId" default="{target}">Whom</input_port>
      <input_port name="range" type="float" default="5">Metres from the target, at least</input_port>
      <input_port name="furthest" type="float" default="9">Metres from the target, at most</input_port>
      <output_port name="place" type="traceur::Point">What it chose</output_port>
      <MetadataFields>
        <Metadata description="Finds standing room away from the target, and in sight of it" />
      </MetadataFields>
    </Action>
    <Action ID="Warp">
      <input_port name="place" type="traceur::Point">Where to: x;y;z</input_port>
      <MetadataFields>
        <Metadata description="Uses the warp in hand" />
      </MetadataFields>
    </Action>
  </TreeNodesModel>
</root>
