import pytest

from ml.context import Context

# Recalled by a model. They include inventive spellings that lie one slip from a common word.
NAMES = """
Xiaoming Xiuying Zhiwei Jianguo Yuxuan Qingling Meiling Haoran Zixuan Xinyi Guoqiang Weiting Shufen Chenxi Huang Zhang
Haruto Sakura Takeshi Yoshiko Kazuki Natsumi Daisuke Chihiro Shinji Momoko Ryunosuke Tanaka Watanabe Himari Souta
Minjun Seoyeon Jiwoo Hyunwoo Eunji Ji-woo Min-jun Seo-yeon Sun-hee Dong-hyun Young-jae Mei-ling Hye-jin Jeong Choi
Nguyen Phuong Thanh Huong Quynh Trinh Tuyet Khanh Duong Nhung Thuy Somchai Siriporn Nattapong Sreymom Bopha Thiri
Oluwaseun Chukwuemeka Ngozi Adebayo Folasade Temitope Chidinma Ifeoma Babatunde Olumide Nkechi Uchenna Yetunde Obinna
Kwabena Kwame Akosua Abena Kofi Efua Mamadou Fatoumata Aminata Ousmane Cheikh Adama Sekou Bintou Diallo Coulibaly
Wanjiru Kamau Achieng Otieno Njeri Baraka Zawadi Thandiwe Sipho Nomvula Lerato Tendai Farai Tatenda Sibusiso Mandla
Yared Tesfaye Selamawit Meseret Abebe Tigist Haile Mulugeta Abdirahman Hodan Sagal Warsame Ayaan Ifrah Nyaluak Deng
Guadalupe Xochitl Citlali Itzel Yesenia Marisol Joaquin Ximena Araceli Maricela Rigoberto Yaretzi Dayanara Esperanza
Graciela Fernanda Estefany Yuliana Brayan Jhonatan Marlene Nayeli Eliseo Anayeli Consuelo Milagros Socorro Amparo
Joao Thiago Conceicao Guilherme Larissa Cleiton Edivaldo Marcelino Valentin Clemente Inocente Celestino Constanza
Siobhan Saoirse Niamh Aoife Caoimhe Tadhg Oisin Padraig Eoghan Roisin Grainne Eilidh Ruaridh Finlay Rhiannon Myfanwy
D'Andre DeShawn LaToya Ja'Marr Tyrese Shaniqua Keisha Jamarcus Da'Quan Ne'Vaeh Lakeisha Tyshawn Demarco Jaylen Aaliyah
O'Sullivan McAllister MacKenzie d'Angelo N'Golo al-Rashid el-Sayed Abdul-Rahman Mary-Kate Jean-Baptiste Noone Ka'iulani
Muhammad Khadija Abdullah Yasmeen Mustafa Zainab Tariq Noura Hussein Maryam Soumaya Ghassan Nasreen Bushra Thamer
Farzaneh Shirin Behrouz Parisa Siavash Mehrdad Zarghuna Mehmet Zeynep Gulsen Burak Emre Aysel Nursultan Aigerim Dilnoza
Priyanka Aarav Lakshmi Venkatesh Ananya Siddharth Harpreet Gurpreet Manpreet Ishaan Meenakshi Subramanian Pranav Shreya
Tanvir Nusrat Sharmin Chaminda Dilani Sandeep Hardeep Parminder Prasanna Karthik Thenmozhi Anusha Sabitha Tenzin Pemba
Wojciech Agnieszka Krzysztof Malgorzata Zbigniew Oleksandr Svitlana Yevgeny Anastasiya Dmytro Dragana Miroslav Bohdan
Zsofia Szabolcs Ionut Catalin Andreea Besnik Vytautas Giorgi Anahit Hovhannes Dimitrios Eleftheria Stavros Panagiotis
Bjorn Sigrid Torvald Solveig Annika Joakim Tuomas Aino Maarten Sjoerd Femke Liesbeth Thijs Annelies Wouter Marijke
Thierry Guillaume Maelle Aurelien Clemence Prudent Giuseppe Chiara Gianluca Ludovica Alessia Jurgen Friederike Gunther
Avraham Shoshana Yitzhak Tzipporah Eliyahu Chaim Batsheva Keanu Leilani Kalani Makoa Aroha Wiremu Tamati Sione Losa
Budi Wulandari Nurul Syafiq Dewi Rizky Jomar Marites Luzviminda Rodel Analyn Tahoma Aiyana Chayton Nayara Yatzil
Destinee Justyce Precius Blessin Harmoni Serenitee Trinitee Journee Legaci Mirakle Heavenly Promyse Kaydence Brooklynn
Jaxon Maddisyn Paislee Emersyn Kinsleigh Braxtyn Huntar Chasity Cherrish Marchel Christan Presely Marianna Carlita
Xiaoling Yanting Jiaming Wenjing Zhaoming Shuting Ruoxi Tingting Chunhua Bingbing Kaiming Lanying Siu-fung Wai-keung
Soo-hyun Ha-eun Do-yoon Sang-woo Chae-won In-sook Man-sik Long-wei Takahiro Michiyo Norihito Sayuri Akane Hinata Ngoc
Olamide Ayomide Chiamaka Oluwadamilola Ekundayo Amarachi Kelechi Nnamdi Yaw Adwoa Makena Mwangi Nakato Lindiwe Thabo
Tshepo Palesa Kagiso Rutendo Lovemore Learnmore Godknows Happyness Innocant Patiance Comfert Gifty Blessings Goodluck
Yamileth Usnavy Yoselin Maritza Dulcinea Nicanor Presentacion Asuncion Encarnacion Concepcion Purificacion Visitacion
Anunciacion Salvacion Fortunata Modesta Prospero Perpetua Generosa Benigno Honorio Florentino Firmino Secundino Finley
Finnley Lasley Overton Howerd Hoover Becca Beatrise Personna Sinclaire Honesti Honestee Imogene Imagyn Everlee Everly
Everleigh Thurley Wendover Studer Peoples Firdaus Instan Besnike Sheridyn Kimberlly Pennington
Kathleena Cathrine Jonathen Micheal Jeffery Brittnay Stephany Tiffanie Cristofer Alexzander Elisabet Natalee Dominick
Abdulaziz Shahrzad Yousra Oumaima Ikram Souad Hamdi Marwa Roshanak Gulnara Bekzod Altynai Batbayar Oyuna Dorji Sonam
Rajeshwari Chandrika Vaishnavi Tejinder Navdeep Simran Arundhati Bhavna Devansh Mythili Kavindu Ruwan Tahmina Shafiq
Przemyslaw Grzegorz Bozena Vlastimil Ljubica Nemanja Zoltan Ilinca Kestutis Liisa Asbjorn Gudrun Flemming Henning
Sadhbh Clodagh Fionnuala Dearbhla Cillian Sioned Gethin Iolo Morag Manaia Hinemoa Tevita Mele Kealoha Nizhoni Winona
De'Shawn Ta'Nisha Ra'Quel Ke'Andre Shaquille Tyquan Latrell Jerrika Marquise Deontae Quanisha Dashiell LeBrandon
""".split()
LONG_NAMES = ["Siti binti Omar", "Anke van der Berg", "Rui dos Santos", "Zaid ibn Harith", "Luca della Rovere"]
PLACES = [
    "{0} came early.",
    "It rained. {0}, my friend, had a coat.",
    "{0} and I are friends.",
    "{0}'s bike is red.",
    "{0} the captain spoke first.",
    "We thanked {0} for the cake.",
    "Dear {0},\nPlease come.",
    "Please agree.\n\nSincerely,\n{0}",
    "Please agree.\n\n{0}",
]
# Its words lie a slip or two from some of the names.
TASK = Context(
    task="Does destiny or justice matter more?",
    passage="A precious blessing brought harmony and serenity to the journey. A hunter marched on.",
)


@pytest.mark.parametrize("context", [Context(), TASK], ids=["no task", "task"])
@pytest.mark.parametrize("place", PLACES)
def test_no_name_gets_a_spelling_note(nlp, proofreader, place, context):
    # Spelling notes do not use the parse.
    docs = (nlp.make_doc(place.format(name)) for name in NAMES + LONG_NAMES)
    assert [doc.text for doc in docs for note in proofreader.notes(doc, context) if note.kind == "spelling"] == []


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("Howver, we left.", "However"),
        ("Studnets need rest.", "Students"),
        ("Recieving a gift is nice.", "Receiving"),
        ("Well-knwon songs are best.", "known"),
    ],
)
def test_a_slip_that_can_be_no_name_is_still_noted(nlp, proofreader, text, fix):
    assert [note.fix for note in proofreader.notes(nlp(text), Context())] == [fix]


def test_a_near_miss_of_a_name_in_the_passage_is_noted_unless_it_is_plainly_the_writers(nlp, proofreader):
    def fixes(text):
        return [note.fix for note in proofreader.notes(nlp(text), Context(passage="Thorvald sailed west."))]

    assert fixes("Thorvold sailed west.") == ["Thorvald"]
    assert fixes("My friend Thorvold sails.") == fixes("I liked it.\n\nThorvold") == []
