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
<Sequence name="avoid">
<ChoosePlaceToAvoid name="is there anywhere to go" target="{target}" range="5" furthest="9" place="{refuge}" />
<Set key="{activity}" value="avoid" />
<Equip weapon="warp" />
<ChoosePlaceToAvoid name="the target has moved since" target="{target}" range="5" furthest="9" place="{refuge}" />
<Warp place="{refuge}" />
</Sequence>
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
</root>
