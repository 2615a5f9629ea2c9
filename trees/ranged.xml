<?xml version="1.0"?>
<root BTCPP_format="4" main_tree_to_execute="ranged">
  <BehaviorTree ID="ranged">
    <Perceive sight="10" lose="12" angle="180" memory="5" target="{target}" visible="{visible}" distance="{distance}" interval="0.1">
      <Fallback>
        <When key="{activity}" value="hit" aborts="both">
          <ReactToHit />
        </When>
        <When key="{target}" aborts="both">
          <Sequence name="fight">
            <Focus target="{target}" />
            <Fallback>
              <When key="{distance}" test="less" value="5" aborts="lower">
                <Fallback>
                  <Sequence name="avoid">
                    <ChoosePlaceToAvoid name="is there anywhere to go" target="{target}" range="5" furthest="9" place="{refuge}" />
                    <Set key="{activity}" value="avoid" />
                    <Equip weapon="warp" />
                    <ChoosePlaceToAvoid name="the target has moved since" target="{target}" range="5" furthest="9" place="{refuge}" />
                    <Warp place="{refuge}" />
                  </Sequence>
                  <Sequence name="cornered">
                    <Set key="{activity}" value="wait" />
                    <Equip weapon="bow" />
                    <Wait seconds="0.5" />
                  </Sequence>
                </Fallback>
              </When>
              <ForceSuccess>
                <Sequence name="shoot">
                  <Set key="{activity}" value="action" />
                  <Equip weapon="bow" />
                  <When key="{visible}">
                    <Attack target="{target}" />
                  </When>
                  <Wait seconds="0.8" deviation="0.3" />
                </Sequence>
              </ForceSuccess>
            </Fallback>
          </Sequence>
        </When>
        <Sequence name="rest">
          <Set key="{activity}" value="wait" />
          <Equip weapon="none" />
          <Wait seconds="1" />
        </Sequence>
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
