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
    "answers-question": Wording(
        younger=(
            "You give your answer here.",
            "This sentence tells your answer.",
            "Now your reader knows your answer.",
        ),
        older=(
            "You state your answer, so your reader knows what your details are for.",
            "This sentence gives your answer to the question.",
            "Here you tell your reader what you concluded from the text.",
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
    "explains-source": Wording(
        younger=(
            "You tell what the text shows.",
            "You add your own thinking here.",
            "You tell what this part means.",
        ),
        older=(
            "You say what the text shows, as well as what it says.",
            "Here you add your own thinking about the text.",
            "You explain what a detail means, so your reader can follow your thinking.",
        ),
    ),
    "uses-speech": Wording(
        younger=(
            "You let someone speak in your story.",
            "Your reader can hear someone talk here.",
            "You use talking to tell your story.",
        ),
        older=(
            "You let someone speak, so your reader hears the moment.",
            "Here you use someone's own words to tell the story.",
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
            "You tell your reader what happens.",
            "You share a piece of your story here.",
        ),
        older=(
            "This sentence gives your reader a part of the story to picture.",
            "Here you tell your reader what happens.",
            "You give your reader a detail from your story here.",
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
    "own-detail": Wording(
        younger=(
            "You tell about the text in your own way.",
            "You write about the text in your own words.",
            "You use your own sentence to tell about the text.",
        ),
        older=(
            "You bring the text into your answer in your own words.",
            "Here you use your own sentence to discuss the text.",
            "You write about the text in your own way here.",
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
            "Your details start here. Can you add an exact one? Try: “One example is ___.”",
            "Help your reader see these details. Add an example: “One time, ___.”",
            "When do these details happen? Add: “This happens when ___.”",
        ),
        older=(
            "Your evidence starts here. What one exact detail would support it? Add: “For instance, ___.”",
            "Look at the evidence that starts here. Can you name a time or place? Add: “This happened when ___.”",
            "Help your reader picture the evidence that starts here. Add one real case: “One example is ___.”",
        ),
    ),
    "thin-source-evidence": Wording(
        younger=(
            "Your details start here. Which fact from the text fits? Add: “The text tells us ___.”",
            "Look at these details. Add one more from the text: “I also read that ___.”",
            "Can the text help these details? Add one fact: “In the text, I read ___.”",
        ),
        older=(
            "Your evidence starts here. Which exact fact from the text supports it? Add: “The text reports that ___.”",
            "Look at the evidence that starts here. Add one detail from the text: “The author notes that ___.”",
            "What in the text supports the evidence that starts here? Add: “For example, the text says ___.”",
        ),
    ),
    "loose-evidence": Wording(
        younger=(
            "Your details start here. How do they fit your idea? After them, add: “This shows that ___.”",
            "What do the details in this part show? After them, add: “This means ___.”",
            "Why did you give these details? At the end of this part, add: “This matters because ___.”",
        ),
        older=(
            "Your evidence starts here. How does it support your point? After it, add: “This shows that ___.”",
            "What should a reader learn from the evidence that starts here? After it, add: “This means that ___.”",
            "Connect the evidence that starts here to your point. After it, add: “This matters because ___.”",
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
            "How would you tell this to a friend? Write that in its place: “I learned that ___.”",
            "Can you say this in your own words? Start again with: “The text tells how ___.”",
            "Cover this sentence and say the idea your way. Try: “The idea is that ___.”",
        ),
        older=(
            "How would you explain this idea to a friend? Write that in its place: “The author explains how ___.”",
            "Look away from this sentence and say its idea your own way: “The point is that ___.”",
            "What is the key idea here? Replace this sentence with your own: “The text shows how ___.”",
        ),
    ),
    "quoted-summary": Wording(
        younger=(
            "These are the author's words. Use yours in their place: “This part tells how ___.”",
            "Can you tell this in fewer words of your own? Try: “The author says that ___.”",
            "A summary uses your words. Change this to: “The text tells us that ___.”",
        ),
        older=(
            "A summary is mostly in your own words. Replace this quotation with: “The author explains that ___.”",
            "What is the key idea in this quotation? Put it in your own words: “The text describes how ___.”",
            "Can you say this in fewer words of your own? In place of the quotation, try: “In short, ___.”",
        ),
    ),
    "unmarked-quotation": Wording(
        younger=(
            "Which words here come from the text? Put “ ” around them.",
            "Show which words are the author's. Put “ ” around them.",
            "You use words from the text here. Put “ ” around them.",
        ),
        older=(
            "You use the author's exact words here. Put quotation marks around them.",
            "Which of these words come from the text? Show your reader with quotation marks.",
            "Put quotation marks around the author's words, so your reader can tell them from yours.",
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
    "new-scene": Wording(
        younger=(
            "Does your story move on here? If so, begin a new paragraph.",
            "This looks like a new moment. Try a new paragraph here.",
            "Time moves on here. Begin a new paragraph.",
        ),
        older=(
            "Your story seems to move to a new moment here. Begin a new paragraph with this sentence.",
            "A new time or place can have its own paragraph. Try starting one here.",
            "Does a new part of your story start here? Show it by beginning a new paragraph.",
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
    "unfinished": Wording(
        younger=(
            "Is your last sentence finished? End it with a period.",
            "Did you finish this sentence? Give it an ending and a period.",
            "Read your last sentence. Finish it with a period.",
        ),
        older=(
            "Is your last sentence finished? Complete the thought and end it with a period.",
            "Your writing stops without a period. Finish this sentence for your reader.",
            "Did you have more to say in this last sentence? Finish it, and add a period.",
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
            "“{word}” starts {count} of your sentences. Change this one: “If ___, ___.”",
        ),
        older=(
            "{count} of your sentences begin with “{word}”. Try another opening here: “When ___, ___.”",
            "You open {count} sentences with “{word}”. Change this one: “Because ___, ___.”",
            "“{word}” begins {count} sentences. Link this one to the idea before it: “In addition, ___.”",
        ),
    ),
    "same-pronoun": Wording(
        younger=(
            "{count} sentences start with “{word}”. Who or what is this one about? Start with the name.",
            "You start {count} sentences with “{word}”. Here, use the name in its place.",
            "“{word}” starts {count} of your sentences. Tell who or what you mean here.",
        ),
        older=(
            "{count} of your sentences begin with “{word}”. Begin this one by naming who or what you mean.",
            "You open {count} sentences with “{word}”. Replace it here with the name, so your reader can follow.",
            "“{word}” begins {count} sentences. Who or what is it here? Use the name in its place.",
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
            "“{word}” begins {count} sentences. Open this one with what else is happening: “While ___, ___.”",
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
    "no-own-feeling": Wording(
        younger=(
            "Did you tell how you felt? If not, add: “I felt ___ because ___.”",
            "How did you feel at the biggest moment? If you have not said, add: “When ___, I felt ___.”",
            "What were you thinking? If you have not said, add: “I thought, ___.”",
        ),
        older=(
            "Does your reader know how you felt? If not, add at the key moment: “Right then, I felt ___.”",
            "How did you feel at the most important moment? If you have not said, add: “When ___, I felt ___.”",
            "What were you thinking while this happened? If your story does not say, add: “I kept thinking, ___.”",
        ),
    ),
    "reported-speech": Wording(
        younger=(
            "Someone talks here. Show the exact words: “___,” said ___.",
            "What were the exact words? Try: “___,” said ___.",
            "Let your reader hear this. Try: “___,” said ___.",
        ),
        older=(
            "Someone speaks here. Let your reader hear the exact words: “___,” said ___.",
            "What exactly was said at this moment? Write it as speech: “___,” said ___.",
            "Show this moment with the speaker's own words, in quotation marks: “___,” said ___.",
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
            "What might someone say at the key moment? Try: “___?” asked ___.",
            "Can your reader hear anyone's exact words? If not, try: “___,” said ___.",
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
            "Slow this moment down with one thing that someone notices: “Just then, ___ noticed ___.”",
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
            "Compare your summary with the text. Is a key idea missing? If so, add: “The author also says ___.”",
            "Does your summary reach the end of the text? If not, add: “Finally, the text explains ___.”",
        ),
    ),
    "check-task": Wording(
        younger=(
            "Read the question again. Did you answer each part? If not, add: “Also, the text says ___.”",
            "What does the question ask for? If a part is missing, add: “The text also tells ___.”",
            "Find one more fact that answers the question. Add: “Another fact is ___.”",
        ),
        older=(
            "Read the question again. Have you answered each part? If not, add: “The text also explains ___.”",
            "Which other idea in the text answers the question? Add it in your own words: “Another key idea is ___.”",
            "Compare your summary with the question. Is a key idea missing? If so, add: “The author also shows ___.”",
        ),
    ),
    "own-view": Wording(
        younger=(
            "This is what you think. Does the question ask for that? If not, try: “The text says that ___.”",
            "Does the question ask what you think? If not, change this to: “The author tells us ___.”",
            "A summary tells the author's ideas. Is this one? If not, try: “The author thinks ___.”",
        ),
        older=(
            "This is your own view. Does the question ask for it? If not, replace it with: “The author suggests ___.”",
            "Does the question ask what you think? If not, report the text here: “The text shows that ___.”",
            "A summary gives the author's ideas. Is this one? If not, replace it with: “The author's point is ___.”",
        ),
    ),
    "sum-up": Wording(
        younger=(
            "What do all your ideas show? Add: “They all show ___.”",
            "Which of your ideas is the biggest? Add: “Most of all, ___.”",
            "Can you tell it all in one sentence? End with: “In all, ___.”",
        ),
        older=(
            "Can one sentence hold your whole summary? If you have none, end with: “In brief, ___.”",
            "Which idea in your summary matters most? Tell your reader: “Above all, the text shows ___.”",
            "What do your details add up to? Say it in one sentence: “Together, these show that ___.”",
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
    "real-example": Wording(
        younger=(
            "Have you seen this happen? If you have not told about it, add: “Once, ___.”",
            "Who has this happened to? Add one real example: “One day, ___.”",
            "Show this with one real person. Add: “For example, when ___.”",
        ),
        older=(
            "When have you seen this happen? If you have not said, add one real case: “For example, when ___.”",
            "Can you show this with one real person or event? Add: “In one case, ___.”",
            "What real example would help a reader picture this? Add: “I saw this when ___.”",
        ),
    ),
    "exact-words": Wording(
        younger=(
            "Which words in the text show this? Add them: The text says, “___.”",
            "Find a line in the text about this. Add it: The author writes, “___.”",
            "What does the text say about this? Add its words: I read, “___.”",
        ),
        older=(
            "Which exact words in the text support this? Quote them next: The text says, “___.”",
            "Find one line in the text that shows this, and quote it: The author writes, “___.”",
            "Support this with a short quotation from the text: As the author puts it, “___.”",
        ),
    ),
    "key-word": Wording(
        younger=(
            "Which word here matters most? Add: “The word ___ shows ___.”",
            "How do these words help your answer? If you have not said, add: “They show ___.”",
            "Pick one word from this part. Add: “The word ___ tells me ___.”",
        ),
        older=(
            "Which word in this quotation matters most to your answer? Add: “The word ___ suggests ___.”",
            "How does this quotation support your answer? If you have not said, add: “These words suggest ___.”",
            "Choose one word from this quotation and explain it: “The author uses ___ to show ___.”",
        ),
    ),
    "another-detail": Wording(
        younger=(
            "Which other part of the text fits your answer? Add: “The text also shows ___.”",
            "Look at a part of the text you did not use. Add: “Another detail is ___.”",
            "Can you find one more detail for your answer? Add: “I also found that ___.”",
        ),
        older=(
            "Which other part of the text supports your answer? Add: “Elsewhere, the author shows ___.”",
            "Look at a part of the text that you have not used. What does it add? Try: “Another detail is ___.”",
            "Can you support your answer with one more detail from the text? Add: “The text also shows ___.”",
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
