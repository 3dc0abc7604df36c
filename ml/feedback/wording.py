"""Everything that a student can be told. The rules that choose among these live in the other modules."""

from dataclasses import dataclass

LAST_YOUNGER_GRADE = 6

SPELLING = "Check your spelling."
CHANGE = "Change “{written}” to “{fix}”."
LOOK_UP = "Use a dictionary to check “{written}”."
LOOK_AT = "Look at “{phrase}”."
NOW_CHECK = "Then check {phrases} in the same way."


@dataclass(frozen=True)
class Wording:
    """Several ways to say one thing, so that classmates do not all get the same sentence."""

    younger: tuple[str, ...]
    older: tuple[str, ...]


# Strengths say what the student did, never how well: the models cannot know that.
STRENGTHS = {
    "states-opinion": Wording(
        younger=(
            "You tell what you think.",
            "This sentence shares your opinion.",
            "Now your reader knows what you think.",
        ),
        older=(
            "You state your opinion, so your reader knows where the essay is going.",
            "This sentence tells your reader which side you take.",
            "You make your opinion known here. That gives your essay a direction.",
        ),
    ),
    "gives-reason": Wording(
        younger=(
            "You give a reason here.",
            "This reason tells your reader why.",
            "You tell why you think so.",
        ),
        older=(
            "You give a reason, so your reader sees why you hold your opinion.",
            "This reason helps your reader follow your thinking.",
            "Here you support your opinion with a reason.",
        ),
    ),
    "gives-support": Wording(
        younger=(
            "In this part, you add details to your idea.",
            "Starting here, you tell more about your idea.",
            "This part gives details. They help your reader.",
        ),
        older=(
            "In the part that starts here, you support your point with details.",
            "Starting here, you develop your idea with details for your reader.",
            "You stay with your point in this part and add details to support it.",
        ),
    ),
    "names-other-side": Wording(
        younger=(
            "You tell what the other side thinks.",
            "You show that people can disagree.",
            "You think about the other side here.",
        ),
        older=(
            "You include the other side, so your reader sees more than one view.",
            "Here you consider what someone who disagrees might say.",
            "You show your reader that this question has another side.",
        ),
    ),
    "answers-other-side": Wording(
        younger=(
            "You answer the other side here.",
            "Some people disagree, and you give them an answer.",
            "You think about the other side. Then you answer.",
        ),
        older=(
            "You answer the other side here. That shows you considered more than one view.",
            "Starting here, you reply to people who disagree. That helps a reader who has doubts.",
            "In this part, you respond to the other side and keep your own opinion.",
        ),
    ),
    "opens": Wording(
        younger=(
            "Your start brings the reader to your topic.",
            "You help your reader get ready for your topic.",
            "You start by telling about the topic.",
        ),
        older=(
            "Your opening introduces the topic to your reader.",
            "You use your opening to lead your reader into the topic.",
            "This opening prepares your reader for your ideas.",
        ),
    ),
    "closes": Wording(
        younger=(
            "You give your writing an ending.",
            "This part tells your reader that you are finishing.",
            "You finish with an ending for your reader.",
        ),
        older=(
            "Your ending, which starts here, brings your ideas together.",
            "Starting here, you close your essay and leave your reader with a final thought.",
            "You give your essay an ending, so your reader knows what to remember.",
        ),
    ),
    "states-main-idea": Wording(
        younger=(
            "You tell your main idea here.",
            "This sentence shares your big idea.",
            "Now your reader knows your main idea.",
        ),
        older=(
            "You state your main idea, so your reader knows what to expect.",
            "This sentence gives your writing a main idea.",
            "Here you tell your reader the main thing you want to explain.",
        ),
    ),
    "makes-point": Wording(
        younger=(
            "You tell one of your ideas here.",
            "This sentence gives your reader an idea to follow.",
            "You name one part of your topic.",
        ),
        older=(
            "You make a point here that your reader can follow.",
            "This sentence names one of your points for your reader.",
            "Here you focus on one part of your topic.",
        ),
    ),
    "gives-detail": Wording(
        younger=(
            "In this part, you add details.",
            "Starting here, you tell more about your idea.",
            "This part gives details. They help your reader.",
        ),
        older=(
            "In the part that starts here, you explain your idea with details.",
            "Starting here, you give details that help your reader understand.",
            "You stay with your point in this part and add details to it.",
        ),
    ),
    "gives-example": Wording(
        younger=(
            "You give an example here.",
            "Your example helps your reader see the idea.",
            "You use an example to explain.",
        ),
        older=(
            "You give an example, which helps your reader picture the idea.",
            "Here you use an example to show what you mean.",
            "This example gives your reader something specific.",
        ),
    ),
    "says-why": Wording(
        younger=(
            "You tell why. That helps your reader.",
            "You give a reason here.",
            "This sentence explains why.",
        ),
        older=(
            "You explain why, which helps your reader follow the idea.",
            "Here you connect an idea to its reason.",
            "This sentence gives your reader a reason as well as an idea.",
        ),
    ),
    "uses-source": Wording(
        younger=(
            "You point to the text here.",
            "You tell where your idea comes from.",
            "You use the text to help you explain.",
        ),
        older=(
            "You point to the text, so your reader knows where the idea comes from.",
            "Here you connect your writing to the text.",
            "You tell your reader that this idea comes from your reading.",
        ),
    ),
    "uses-speech": Wording(
        younger=(
            "You let someone speak in your story.",
            "Your reader can hear someone talk here.",
            "You use talking to tell your story.",
        ),
        older=(
            "You let a character speak, so your reader hears the moment.",
            "Here you use a character's own words to tell the story.",
            "This speech puts your reader inside the scene.",
        ),
    ),
    "names-feeling": Wording(
        younger=(
            "You tell how someone feels.",
            "You put a feeling in your story.",
            "Your reader learns about a feeling here.",
        ),
        older=(
            "You tell your reader how this moment feels.",
            "Here you give a feeling as well as the events.",
            "This sentence lets your reader know what someone feels.",
        ),
    ),
    "marks-time": Wording(
        younger=(
            "You tell when this happens.",
            "Your time words help the reader follow.",
            "You use time words to move your story.",
        ),
        older=(
            "You show when this happens, so your reader can follow the story.",
            "Your time words guide the reader to this moment.",
            "Here you signal time, which keeps the events in order.",
        ),
    ),
    "tells-story": Wording(
        younger=(
            "This sentence tells part of your story.",
            "You give your reader something to picture.",
            "You share a piece of your story here.",
        ),
        older=(
            "This sentence gives your reader a part of the story to picture.",
            "Here you bring your reader into your story.",
            "You give your reader a moment to imagine here.",
        ),
    ),
    "retells": Wording(
        younger=(
            "You tell this idea in your own way.",
            "You use your own words here.",
            "You put this idea in your own sentence.",
        ),
        older=(
            "You put this idea in your own words, as a summary should.",
            "Here you explain an idea in your own way.",
            "You build your own sentence to report this idea.",
        ),
    ),
    "shares-idea": Wording(
        younger=(
            "You share an idea here. You can build on it.",
            "This idea gives you a place to start.",
            "You tell your reader one of your ideas.",
        ),
        older=(
            "You share an idea here that you can build on.",
            "This sentence gives your reader one of your ideas.",
            "Here you put an idea into words for your reader.",
        ),
    ),
}

# A step asks for one action. One about a missing part is a question, because the part may be there after all.
STEPS = {
    "no-opinion": Wording(
        younger=(
            "What do you think? If you have not said it yet, add: “I think ___.”",
            "Can you find your opinion? If not, add: “My opinion is ___.”",
            "Did you tell what you think? If not, start with: “I believe ___.”",
        ),
        older=(
            "Can a reader find your opinion in one sentence? If not, add: “I believe that ___.”",
            "Have you said which side you take? If not, add near the start: “In my opinion, ___.”",
            "Where do you give your answer to the question? If it is missing, add: “My view is that ___.”",
        ),
    ),
    "unclear-opinion": Wording(
        younger=(
            "Will your reader know just what you think? Try: “I think ___ because ___.”",
            "Can you tell your whole opinion here? Try: “My opinion is ___ because ___.”",
            "What do you want your reader to believe? Try: “I believe ___ because ___.”",
        ),
        older=(
            "Would someone who has not seen the question understand your opinion? Try: “I believe ___ because ___.”",
            "Can you make your opinion more exact? Try: “In my opinion, ___, because ___.”",
            "What exactly do you want your reader to agree with? Try: “My view is that ___ because ___.”",
        ),
    ),
    "no-reason": Wording(
        younger=(
            "Did you tell why you think so? If not, add: “One reason is ___.”",
            "Can you find a reason for your opinion? If not, add: “I think so because ___.”",
            "Why do you think so? If you have not said it yet, add: “My first reason is ___.”",
        ),
        older=(
            "Which sentence gives a reason for your opinion? If you cannot find one, add: “One reason is that ___.”",
            "Have you said why you hold your opinion? If not, add: “The main reason is that ___.”",
            "Can a reader find your main reason in one sentence? If not, add: “I believe this because ___.”",
        ),
    ),
    "no-example": Wording(
        younger=(
            "Did you give an example? If not, add: “One time, ___.”",
            "Can you find an example in your writing? If not, add: “One example is ___.”",
            "Have you shown your reason with an example? If not, add: “I saw this when ___.”",
        ),
        older=(
            "Does your reason have an example? If not, add one: “One example is ___.”",
            "Have you shown your reason with something you saw or read? If not, add: “For instance, ___.”",
            "Can a reader find an example for your reason? If not, add: “This happens when ___.”",
        ),
    ),
    "point-without-example": Wording(
        younger=(
            "Can you give an example of this? Add: “One example is ___.”",
            "When does this happen? Add: “One time, ___.”",
            "How do you know this? Add: “I know this because ___.”",
        ),
        older=(
            "What example would show this point? Add it next: “For instance, ___.”",
            "How could a reader see that this happens? Add: “One example is ___.”",
            "What have you seen or read that supports this? Add: “This happened when ___.”",
        ),
    ),
    "point-without-source": Wording(
        younger=(
            "Which part of the text shows this? Add: “The text says ___.”",
            "Where did you read this? Add: “In the text, ___.”",
            "Can you find this in the text? Add: “The author says ___.”",
        ),
        older=(
            "Which detail in the text supports this point? Add: “The text states that ___.”",
            "Where does the text show this? Add: “According to the text, ___.”",
            "What did you read that led you to this point? Add: “The author explains that ___.”",
        ),
    ),
    "no-source": Wording(
        younger=(
            "Did you use a detail from the text? If not, add: “The text says ___.”",
            "Can you find a part of the text in your answer? If not, add: “In the text, ___.”",
            "Did you tell what you read? If not, add: “The author says ___.”",
        ),
        older=(
            "Have you used a detail from the text? If not, add: “According to the text, ___.”",
            "Can a reader see which part of the text you used? If not, add: “The text states that ___.”",
            "Does your answer point to the text? If not, add: “The author explains that ___.”",
        ),
    ),
    "thin-evidence": Wording(
        younger=(
            "Can you add one exact detail? Try: “One example is ___.”",
            "Help your reader see this. Add an example: “One time, ___.”",
            "When does this happen? Add: “This happens when ___.”",
        ),
        older=(
            "What one exact detail would support this? Add: “For instance, ___.”",
            "Can you name a time or place where this happened? Add: “This happened when ___.”",
            "Help your reader picture this with one specific case: “One example is ___.”",
        ),
    ),
    "loose-evidence": Wording(
        younger=(
            "This part ends here. How does it fit your idea? Add: “This shows that ___.”",
            "What do these details show? Add after this: “This means ___.”",
            "Why did you tell this part? Add: “This matters because ___.”",
        ),
        older=(
            "Your details end here. How do they support your point? Add: “This shows that ___.”",
            "What should a reader learn from this part? Add after this sentence: “This means that ___.”",
            "Connect this part to your main idea. After this sentence, add: “This matters because ___.”",
        ),
    ),
    "unexplained-quotation": Wording(
        younger=(
            "What do these words mean? Add a sentence after them: “This means ___.”",
            "Why did you pick these words? Add: “This tells me that ___.”",
            "What do you learn from these words? Add: “This shows that ___.”",
        ),
        older=(
            "Your paragraph ends on this quotation. What does it show? Add: “These words show that ___.”",
            "Why did you choose this quotation? Tell your reader next: “This matters because ___.”",
            "Follow this quotation with your own thinking: “This suggests that ___.”",
        ),
    ),
    "close-to-source": Wording(
        younger=(
            "How would you tell this to a friend? Try: “This means ___.”",
            "Can you say this in a new way? Try: “In other words, ___.”",
            "Cover this sentence and say the idea aloud. Try: “The idea is that ___.”",
        ),
        older=(
            "How would you explain this idea to a friend? Try: “In other words, ___.”",
            "Look away from this sentence and say its idea your own way: “The point is that ___.”",
            "What is the key idea here? Put it in a new sentence: “This means that ___.”",
        ),
    ),
    "new-paragraph": Wording(
        younger=(
            "Does a new idea start here? If so, begin a new paragraph.",
            "This looks like a new part. Try a new paragraph here.",
            "Help your reader follow. Begin a new paragraph with this sentence.",
        ),
        older=(
            "This sentence seems to begin a new idea. Make it the start of a new paragraph.",
            "A paragraph break would help your reader. Try one just before this sentence.",
            "Does your next idea start here? Show it by beginning a new paragraph.",
        ),
    ),
    "long-paragraph": Wording(
        younger=(
            "This paragraph is long. Can a new one start near here?",
            "Where does a new idea start near here? Begin a new paragraph there.",
            "Help your reader follow. Find a place near here for a new paragraph.",
        ),
        older=(
            "This sentence is inside a long paragraph. Where does the idea change? Begin a new paragraph there.",
            "Your reader needs a pause near here. Find where a new idea begins, and start a paragraph.",
            "Can this long paragraph become two? Look near this sentence for a place to divide it.",
        ),
    ),
    "long-sentence": Wording(
        younger=(
            "This sentence has {count} words. Where does the first idea stop? Put a period there.",
            "There are {count} words in this sentence. Can you make it two sentences?",
            "Say this long sentence aloud. Put a period where your voice stops.",
        ),
        older=(
            "This sentence has {count} words. Find where its first idea is complete, and put a period there.",
            "There are {count} words in this sentence. Divide it so that each sentence holds one idea.",
            "This sentence is {count} words long. Say it aloud. Where could a new sentence begin?",
        ),
    ),
    "unanswered-other-side": Wording(
        younger=(
            "Is this the other side? Tell your answer: “But I think ___.”",
            "What would you say back? If you have not said it, add: “Even so, ___.”",
            "Did you answer this idea? If not, add: “I still think ___ because ___.”",
        ),
        older=(
            "This seems to be the other side. Have you answered it? If not, add: “Even so, ___.”",
            "What would you reply to someone who says this? If it is not there yet, add: “That may be so, but ___.”",
            "Does your reader know why this does not change your opinion? If not, add: “Still, ___.”",
        ),
    ),
    "no-ending": Wording(
        younger=(
            "Is this your last idea? Add an ending: “That is why ___.”",
            "Does your writing have an ending? If not, add: “Now you know why ___.”",
            "Did you tell your opinion again at the end? If not, add: “So I think ___.”",
        ),
        older=(
            "Does your essay stop here? If so, return to your opinion: “That is why I believe ___.”",
            "Does your ending remind the reader of your opinion? If not, add: “In the end, ___.”",
            "What should your reader remember most? If your ending does not say, add: “Above all, ___.”",
        ),
    ),
    "no-opening": Wording(
        younger=(
            "Can you start with a question before this? Try: “Have you ever ___?”",
            "Get your reader ready first. Before this, add: “Think about ___.”",
            "What could come before this sentence? Try: “Imagine ___.”",
        ),
        older=(
            "You begin with your opinion. Could one sentence introduce the topic first? Try: “Imagine ___.”",
            "Why should a reader care about this topic? Say so before this sentence: “Many people ___.”",
            "What does a reader need to know before your opinion? Try opening with: “Every day, ___.”",
        ),
    ),
    "unlinked-point": Wording(
        younger=(
            "Is this a new idea? Tell your reader. Start with: “Also, ___.”",
            "Join this idea to the last one. Start with: “Next, ___.”",
            "Show that you are adding an idea. Start with: “Another point is ___.”",
        ),
        older=(
            "How does this point connect to the one before? Try starting with: “In addition, ___.”",
            "Signal that a new point begins here. Try: “Another point is that ___.”",
            "Link this paragraph to the last one. Try: “Besides ___, ___.”",
        ),
    ),
    "same-opening": Wording(
        younger=(
            "{count} sentences start with “{word}”. Start this one a new way: “Also, ___.”",
            "You start {count} sentences with “{word}”. Try a new start here: “When ___, ___.”",
            "“{word}” starts {count} of your sentences. Change this one: “Another thing is ___.”",
        ),
        older=(
            "{count} of your sentences begin with “{word}”. Try another opening here: “When ___, ___.”",
            "You open {count} sentences with “{word}”. Change this one: “Because ___, ___.”",
            "“{word}” begins {count} sentences. Link this one to the idea before it: “In addition, ___.”",
        ),
    ),
    "same-story-opening": Wording(
        younger=(
            "{count} sentences start with “{word}”. Start this one with a time: “Soon, ___.”",
            "You start {count} sentences with “{word}”. Tell where first: “Near the ___, ___.”",
            "“{word}” starts {count} of your sentences. Try a new start: “After that, ___.”",
        ),
        older=(
            "{count} of your sentences begin with “{word}”. Open this one with a time: “A moment later, ___.”",
            "You open {count} sentences with “{word}”. Begin this one with where it happens: “Behind the ___, ___.”",
            "“{word}” begins {count} sentences. Try opening this one with an action: “Turning around, ___.”",
        ),
    ),
    "no-feeling": Wording(
        younger=(
            "Did you tell how someone feels? If not, add: “___ felt ___.”",
            "How does someone feel in your story? If you have not said, add: “___ was ___ because ___.”",
            "Can your reader find a feeling? If not, add: “When ___, ___ felt ___.”",
        ),
        older=(
            "Does your reader know how the main character feels? If not, add: “At that moment, ___ felt ___.”",
            "Have you shown a feeling at the most important moment? If not, add: “When ___, ___ felt ___.”",
            "What is your main character thinking? If the story does not say, add: “___ wondered ___.”",
        ),
    ),
    "no-speech": Wording(
        younger=(
            "Does anyone talk in your story? If not, try: “___,” said ___.",
            "What could someone say in your story? Try: “___?” asked ___.",
            "Can your reader hear someone talk? If not, try: “___!” called ___.",
        ),
        older=(
            "Does anyone speak in your story? If not, try one line: “___,” said ___.",
            "What might a character say at the key moment? Try: “___?” asked ___.",
            "Can your reader hear a character's exact words? If not, try: “___,” whispered ___.",
        ),
    ),
    "picture-moment": Wording(
        younger=(
            "What could you hear at this moment? Add: “The ___ sounded like ___.”",
            "What does this place look like? Add: “All around, there were ___.”",
            "Help your reader see this. Add one detail: “The ___ was ___.”",
        ),
        older=(
            "What could someone hear at this moment? Add one detail: “The ___ sounded like ___.”",
            "Slow this moment down with one thing a character notices: “Just then, ___ noticed ___.”",
            "What small detail would help your reader picture this? Add: “Nearby, ___.”",
        ),
    ),
    "check-summary": Wording(
        younger=(
            "Did you tell the biggest idea of the text? If not, add: “The text is mostly about ___.”",
            "Look at the text again. Is a big idea missing? If so, add: “The text also says ___.”",
            "Did you use the end of the text? If not, add: “At the end, ___.”",
        ),
        older=(
            "Does one sentence give the text's main idea? If not, add: “The text mainly explains ___.”",
            "Compare your summary with the task. Is a key idea missing? If so, add: “The author also says ___.”",
            "Have you shown how the main ideas connect? If not, add: “___ leads to ___.”",
        ),
    ),
    "test-reason": Wording(
        younger=(
            "Is this always so? Add: “This may change when ___.”",
            "Can you think of a time when this is different? Add: “Sometimes, ___.”",
            "Who does this matter to most? Add: “This matters most to ___ because ___.”",
        ),
        older=(
            "Does this point apply in every case? Show your reader its limit: “This may not apply when ___.”",
            "Who is most affected by this point? Add: “This matters most for ___, because ___.”",
            "What does this point depend on? Add: “This works as long as ___.”",
        ),
    ),
    "why-it-matters": Wording(
        younger=(
            "Why is this important? Add: “This matters because ___.”",
            "What should your reader learn from this? Add: “This shows that ___.”",
            "What happens because of this? Add: “Because of this, ___.”",
        ),
        older=(
            "Why does this idea matter? Tell your reader: “This is important because ___.”",
            "What follows from this idea? Add: “As a result, ___.”",
            "What should your reader understand from this? Add: “This shows that ___.”",
        ),
    ),
    "no-main-idea": Wording(
        younger=(
            "What is your main idea? If you have not said it yet, add: “The big idea is ___.”",
            "Can you find your main idea? If not, add: “The most important thing is ___.”",
            "Did you tell your main idea? If not, start with: “This is about ___.”",
        ),
        older=(
            "Can a reader find your main idea in one sentence? If not, add: “The main idea is that ___.”",
            "Have you said what you will explain? If not, add near the start: “The key point is that ___.”",
            "Where do you give your answer to the question? If it is missing, add: “In short, ___.”",
        ),
    ),
    "no-point": Wording(
        younger=(
            "Did you tell one part of your main idea? If not, add: “First, ___.”",
            "Can you find a point about your topic? If not, add: “One thing to know is ___.”",
            "What should your reader know first? If you have not said, add: “To begin, ___.”",
        ),
        older=(
            "Which sentence makes your first point? If you cannot find one, add: “One key point is that ___.”",
            "Have you divided your main idea into points? If not, begin with: “First, ___.”",
            "Can a reader find your first point in one sentence? If not, add: “To begin with, ___.”",
        ),
    ),
    "no-detail": Wording(
        younger=(
            "Did you give a detail about your idea? If not, add: “For example, ___.”",
            "Can you find a fact in your writing? If not, add: “One fact is ___.”",
            "Have you shown your idea with an example? If not, add: “One example is ___.”",
        ),
        older=(
            "Does your idea have an example? If not, add one: “For example, ___.”",
            "Have you explained your idea with a fact or a detail? If not, add: “For instance, ___.”",
            "Can a reader find a detail that shows your idea? If not, add: “One example is ___.”",
        ),
    ),
    "no-other-side": Wording(
        younger=(
            "Did you tell what the other side thinks? If not, add: “Some people think ___.”",
            "What might the other side say? If you have not said it, add: “Others may say ___.”",
            "Can you find the other side in your writing? If not, add: “Some people say ___.”",
        ),
        older=(
            "Have you told your reader what the other side thinks? If not, add: “Some people argue that ___.”",
            "What would the other side say? If it is not there yet, add: “Others may believe that ___.”",
            "Can a reader find the other side in your essay? If not, add: “Some people disagree because ___.”",
        ),
    ),
    "no-answer": Wording(
        younger=(
            "Did you answer the other side? If not, add: “Some people say ___, but ___.”",
            "What would you say to the other side? If you have not said it, add: “Others think ___, but ___.”",
            "Can you find your answer to the other side? If not, add: “Some say ___. I say ___.”",
        ),
        older=(
            "Have you answered the other side? If not, add: “Some people argue that ___, but ___.”",
            "How would you reply to the other side? If it is not there yet, add: “Others may say ___. However, ___.”",
            "Can a reader find your answer to the other side? If not, add: “Although some believe ___, ___.”",
        ),
    ),
    "no-closing": Wording(
        younger=(
            "Is this where you stop? Add an ending: “Now you know ___.”",
            "Does your writing have an ending? If not, add: “To sum up, ___.”",
            "Did you tell your main idea at the end? If not, add: “All in all, ___.”",
        ),
        older=(
            "Does your essay stop here? If so, return to your main idea: “To sum up, ___.”",
            "Does your ending bring your points together? If not, add: “Overall, ___.”",
            "What should your reader remember? If your ending does not say, add: “Most importantly, ___.”",
        ),
    ),
    "no-introduction": Wording(
        younger=(
            "Does your start tell the topic? If not, begin with: “Did you know ___?”",
            "Is your reader ready for this? If not, add before it: “Think about ___.”",
            "Did you bring your reader to the topic? If not, start with: “Imagine ___.”",
        ),
        older=(
            "Does your opening introduce the topic? If not, add before this: “Many people ___.”",
            "Will a reader know why this topic matters? If not, open with: “Every day, ___.”",
            "Have you led your reader into the topic? If not, begin with: “Imagine ___.”",
        ),
    ),
    "check-sentence": Wording(
        younger=(
            "Read this sentence slowly. Can you find something to fix?",
            "Point to each word in this sentence. What needs to change?",
            "Check the spelling and grammar in this sentence.",
        ),
        older=(
            "Read this sentence slowly, one word at a time. What would you change in its spelling or grammar?",
            "Check the spelling and grammar of this sentence first.",
            "Say this sentence aloud, exactly as it is written. Can you find something to fix?",
        ),
    ),
    "proofread": Wording(
        younger=(
            "Read your writing aloud. Does each sentence sound right?",
            "Which word was hard to spell? Check it in a dictionary.",
            "Look at the end of each sentence. Is the punctuation there?",
        ),
        older=(
            "Read your writing aloud, exactly as it is written. Is any word missing?",
            "Which word were you least sure how to spell? Check it in a dictionary.",
            "Read your sentences from the last to the first. Is each one complete?",
        ),
    ),
    "check-main-idea": Wording(
        younger=(
            "Does this fit your main idea? Tell how: “This shows that ___.”",
            "How does this help your big idea? Add: “That is why ___.”",
            "Remind your reader of your main idea here. Add: “So, ___.”",
        ),
        older=(
            "How does this connect to your main idea? Tell your reader: “This is why ___.”",
            "Will a reader still remember your main idea here? Add: “This shows that ___.”",
            "Bring this sentence back to your main idea. Add: “For this reason, ___.”",
        ),
    ),
    "check-paragraph": Wording(
        younger=(
            "What is this paragraph about? If its start does not say, add: “This part is about ___.”",
            "Does this paragraph keep to one idea? End it with: “All of this shows ___.”",
            "What is the big idea of this paragraph? End it with: “So, ___.”",
        ),
        older=(
            "Does the start of this paragraph say what it is about? If not, add: “One important thing is ___.”",
            "What holds this paragraph together? Say so at its end: “All of this shows that ___.”",
            "What should a reader take from this paragraph? End it with: “In short, ___.”",
        ),
    ),
    "vary-sentence": Wording(
        younger=(
            "Can you start this sentence a new way? Try: “When ___, ___.”",
            "Can you put two ideas in this sentence? Try: “___ because ___.”",
            "Try this sentence in a new shape: “If ___, ___.”",
        ),
        older=(
            "Could this sentence begin another way? Try: “Although ___, ___.”",
            "Can you join this sentence to one beside it? Try: “Because ___, ___.”",
            "Try a new shape for this sentence, and keep the one you prefer: “When ___, ___.”",
        ),
    ),
    "check-ending": Wording(
        younger=(
            "Does your end fit your start? Use a word from your start: “Now, ___.”",
            "What should your reader remember? Try: “Remember, ___.”",
            "Can you end with a question? Try: “What if ___?”",
        ),
        older=(
            "Does your last sentence connect to your first? Bring back one of its words: “Now, ___.”",
            "What thought should stay with your reader? Try ending with: “Next time ___, ___.”",
            "Could your last sentence look ahead? Try: “From now on, ___.”",
        ),
    ),
    "link-ideas": Wording(
        younger=(
            "What comes after this? Join it on with: “Because of this, ___.”",
            "Can you join this to your next idea? Try: “After that, ___.”",
            "Show how your next idea fits. Start it with: “So, ___.”",
        ),
        older=(
            "How does your next idea follow from this one? Show the link: “As a result, ___.”",
            "Does your next idea add to this one? Show it with: “In the same way, ___.”",
            "Carry a word from this sentence into the next one: “This ___ also ___.”",
        ),
    ),
}

WORDING = STRENGTHS | STEPS
