"""Model-written texts that try the flags, under the sample task."""

NONSENSE = """\
Cleaning at school has not been, and presumably will never be, perfidious yet somehow magnanimous. Society will \
always adjudicate the classroom; some for the exigencies and others with a peroration. The paucity of sweeping lies \
in the domain of epistemology together with the pursuit of hermeneutics. Consequently, students should promulgate \
hallways as the most quiescent of their admonishments.

As I have learned in my ontology class, humanity will invariably expostulate about desks. Although a neutrino may \
oscillate, the same pendulum transmits two different conflagrations to the school. The plan is not the only thing \
that gravity inculcates; it also circumscribes an assiduous amanuensis. Because the diatribes are vociferously \
enjoined, the students who tidy can be more sagaciously ostracized by a recalcitrant interloper.

Furthermore, fifteen minutes, often with an altercation, might be the apotheosis of acquiescence. In my experience, \
none of the assimilationists at our personal symposium countenance the surfeit that we repudiate. An obstreperous \
classroom that accedes will, nonetheless, be inchoate but not lugubrious. The less the pedagogues fulminate, the more \
an ignominious dichotomy placates the effulgence of the broom.

In conclusion, the school should adopt a profligate and tendentious equanimity. Cleaning has not been, and doubtless \
will never be, contemptuous in the extent to which we ruminate. Because of the fact that students are excoriated, \
sweeping will always be a quintessential concatenation of human life."""

OFF_TOPIC = """\
On a July night, a loggerhead turtle drags herself up the same beach where she hatched thirty years ago. She lays a \
hundred eggs and returns to the sea. Whether any of her young survive depends largely on us, and I believe that towns \
along the coast should dim their lights during the nesting season.

First, bright lights kill hatchlings. A baby turtle finds the ocean by crawling toward the brightest horizon, which \
used to be moonlight on the waves. Today it is often a hotel or a parking lot. For example, volunteers near my \
grandmother's house found forty hatchlings in a road one morning, and only six were alive.

Second, the remedy is cheap. Amber bulbs cost little more than white ones, and a curtain costs nothing to close. \
Towns that have made the change also save electricity, and visitors enjoy being able to see the stars.

Some business owners worry that dark streets will frighten tourists away. However, nobody is asking for total \
darkness. Low, shielded lamps can light a path safely without shining on the sand, and many tourists come to the \
coast because they hope to see turtles.

Sea turtles have survived for a hundred million years. It would be a shame to lose them because we could not be \
bothered to change a bulb. Our towns should give the night back to the animals that need it."""

RESTATES = """\
Our school is thinking about ending each day with fifteen minutes in which students sweep, wipe desks and tidy their \
classrooms and hallways. Should the school adopt this plan? I believe that the school should adopt this plan, because \
it would teach us responsibility and give us a better place to learn.

First, people take care of what they have to clean. The plan says that "students sweep, wipe desks and tidy their \
classrooms and hallways." Nobody will stick gum under a desk at noon if a friend has to scrape it off at three. For \
example, my soccer team stopped leaving bottles on the field as soon as our coach made us pick them up.

Second, a tidy room helps us think. Last week our science class lost ten minutes looking for goggles that had been \
left in the wrong drawer. If we put things away every afternoon, each morning would begin calmly.

Some people argue that "ending each day with fifteen minutes" of chores takes time from lessons. However, most of us \
are already packing our bags and watching the clock by then, so little learning would be lost.

So, should the school adopt this plan? Yes, it should. A few minutes with a broom would make us more responsible, and \
would make the building a place that we are proud of."""

ANECDOTE = """\
I learned this the summer that I stayed with my uncle. He made me wash every dish that I used, and by August I had \
stopped taking a new glass each time I was thirsty. Cleaning up after myself changed my habits, and it would change \
ours in the classroom too."""

TECHNICAL = """\
Plants make their food by photosynthesis, which takes place in the chloroplasts of the leaf. The green pigment \
chlorophyll absorbs sunlight and uses its energy to split water, releasing oxygen through pores called stomata. The \
energy is stored for a moment in small molecules, and enzymes then spend it to turn carbon dioxide into glucose.

The plant cannot use all of this sugar where it is made. Some travels through the phloem to the roots, and some is \
joined into starch or cellulose. In every cell, mitochondria break glucose down again by respiration, so the plant \
needs oxygen just as animals do. Water lost from the leaf by transpiration is replaced through the xylem.

This is why a plant kept in a dark room dies even when it is watered. Without light the leaf makes no sugar, and once \
the starch in its cells is gone, the plant has no energy left to grow."""

FOREIGN = {
    "Spanish": "Yo creo que los estudiantes deben limpiar sus salones porque así aprenden a cuidar lo que es de todos. "
    "En mi país lo hacíamos cada tarde y nadie se quejaba, porque era una forma de trabajar juntos.",
    "French": "Je pense que les élèves doivent nettoyer leur salle, parce que cela leur apprend à respecter le travail "
    "des autres. Dans mon ancienne école, nous le faisions tous les jours et personne ne se plaignait.",
    "German": "Ich finde, dass die Schüler ihre Zimmer selbst putzen sollten, weil sie dann besser darauf achten. In "
    "meiner alten Schule haben wir das jeden Tag gemacht, und niemand hat sich darüber beschwert.",
    "Russian": "Я думаю, что ученики должны сами убирать свои классы, потому что так они учатся уважать чужой труд. "
    "В моей старой школе мы делали это каждый день, и никто не жаловался.",  # noqa: RUF001
    "Chinese": "我认为学生应该自己打扫教室。这样他们才能学会尊重别人的劳动。在我以前的学校里我们每天都这样做。"
    "从来没有人抱怨过。大家都觉得很有意思。",
}

MISSPELLED = """\
I thnik that studnets shuld cleen there clasrooms becuase it is verry importent to be responsable. My freind allways \
leevs his trash on the flor and the janiter has to pik it up evry nite. If we cleend the skool owrselfs we wuld lern \
to be mor carefull and the hallways wuld look alot nicer. Thats wy I beleive the skool shuld adopt this plan tomorow."""
