"""The code and the English name that Universal Dependencies gives each language."""

import re
from typing import NamedTuple

# `code=Name`, or `code/ISO 639-3 code=Name`. They follow `codes_and_flags.yaml` in UD's repository
# docs-automation (Apache 2.0) as of August 2026.
_LISTED = """
ab/abk=Abkhaz abq=Abaza aeb=Tunisian_Arabic af/afr=Afrikaans aii=Assyrian
ajp=South_Levantine_Arabic akk=Akkadian aln=Gheg am/amh=Amharic ang=Old_English apu=Apurina
apy=Apalai aqz=Akuntsu ar/ara=Arabic arh=Ika arr=Karo as/asm=Assamese axm=Middle_Armenian
az/aze=Azerbaijani azz=Highland_Puebla_Nahuatl bal=Balochi bar=Bavarian bav=Babungo
be/bel=Belarusian bej=Beja bg/bul=Bulgarian bgs=Tagabawa bho=Bhojpuri bm/bam=Bambara
bn/ben=Bengali bor=Bororo br/bre=Breton brh=Brahui bxr=Buryat bzd=Bribri ca/cat=Catalan
ce/che=Chechen ceb=Cebuano cgg=Kiga ckb=Central_Kurdish ckt=Chukchi co/cos=Corsican cop=Coptic
cpg=Cappadocian cs/ces=Czech ctn=Chintang cu/chu=Old_Church_Slavonic cux=Cuicatec cy/cym=Welsh
da/dan=Danish dar=Dargwa de/deu=German drs=Gedeo dta=Daur egy=Egyptian el/ell=Greek eme=Teko
en/eng=English eo/epo=Esperanto es/spa=Spanish ess=Yupik et/est=Estonian eu/eus=Basque eve=Even
evn=Evenki fa/fas=Persian fi/fin=Finnish fo/fao=Faroese fr/fra=French frm=Middle_French
fro=Old_French fsl=French_Sign_Language fy/fry=Frisian ga/gle=Irish gcd=Yukulta
gd/gla=Scottish_Gaelic gl/glg=Galician gld=Nanai glk=Gilaki gn/gug=Guarani gor=Gorontalo
got=Gothic gqa=Ga grc=Ancient_Greek gsw=Alemannic gu/guj=Gujarati gub=Guajajara gun=Mbya_Guarani
gv/glv=Manx gwi=Gwichin gya=Northwest_Gbaya ha/hau=Hausa hbo=Ancient_Hebrew he/heb=Hebrew
hi/hin=Hindi hil=Hiligaynon hit=Hittite hr/hrv=Croatian hsb=Upper_Sorbian ht/hat=Haitian_Creole
hu/hun=Hungarian huv=Huave hy/hye=Armenian hyw=Western_Armenian id/ind=Indonesian ifb=Batad_Ifugao
is/isl=Icelandic it/ita=Italian ja/jpn=Japanese jaa=Madi jv/jav=Javanese ka/kat=Georgian
kab=Kabyle kbc=Kadiweu kfm=Khunsari kfx=Kullvi kfz=Koromfe kk/kaz=Kazakh kmr=Northern_Kurdish
kn/kan=Kannada ko/kor=Korean koi=Komi_Permyak kpv=Komi_Zyrian krl=Karelian ks/kas=Kashmiri
kv/kom=Komi ky/kir=Kyrgyz la/lat=Latin lad=Ladino laj=Lango lb/ltz=Luxembourgish lez=Lezgian
lij=Ligurian lrc=Northern_Luri lt/lit=Lithuanian ltg=Latgalian lus=Mizo lv/lav=Latvian
lzh=Classical_Chinese lzz=Laz mag=Magahi mdf=Moksha mg/mlg=Malagasy mga=Middle_Irish mjg=Tu
mjl=Mandyali mk/mkd=Macedonian ml/mal=Malayalam mn/mon=Mongolian mnc=Manchu mns=Mansi mov=Mojave
mpu=Makurap mr/mar=Marathi mt/mlt=Maltese mvf=Peripheral_Mongolian mxx=Mauka myu=Munduruku
myv=Erzya nap=Neapolitan naq=Khoekhoe nci=Classical_Nahuatl ndg=Ndengeleko nds=Low_Saxon
ne/nep=Nepali neg=Negidal nhi=Western_Sierra_Puebla_Nahuatl nl/nld=Dutch nmf=Naga no/nor=Norwegian
nyn=Nkore nyq=Nayini oac=Oroch oc/oci=Occitan oge=Old_Georgian ojp=Old_Japanese olo=Livvi
or/ori=Odia orv=Old_East_Slavic osx=Old_Saxon ota=Ottoman_Turkish otk=Old_Turkish pa/pan=Punjabi
pad=Paumari pal=Middle_Persian pap=Papiamento pay=Pesh pbv=Pnar pcm=Naija peh=Bonan
pgl=Archaic_Irish pi/pli=Pali pl/pol=Polish pln=Palenquero pnt=Pontic pra/pka=Prakrit
pro=Old_Occitan prx=Purki ps/pst=Pashto pt/por=Portuguese qaf=Maghrebi_Arabic_French
qee=Spanish_English qfn=Frisian_Dutch qhe=Hindi_English qpm=Pomak qtd=Turkish_German
qte=Telugu_English qti=Turkish_English quc=Kiche quz=Cusco_Quechua qxp=Puno_Quechua rm/roh=Romansh
rmc=Central_Romani ro/ron=Romanian ru/rus=Russian ruc=Ruuli sa/san=Sanskrit sab=Bokota sah=Yakut
say=Zaar sc/srd=Sardinian sce=Dongxiang scn=Sicilian sd/snd=Sindhi sdh=Southern_Kurdish sei=Seri
sga=Old_Irish shp=Shipibo_Konibo si/sin=Sinhala sjo=Xibe sk/slk=Slovak sl/slv=Slovenian
sme=North_Sami sms=Skolt_Sami so/som=Somali soj=Soi sq/sqi=Albanian sr/srp=Serbian
ssp=Spanish_Sign_Language sux=Sumerian sv/swe=Swedish sw/swa=Swahili swl=Swedish_Sign_Language
ta/tam=Tamil tdt=Tetun te/tel=Telugu th/tha=Thai ti/tir=Tigrinya tk/tuk=Turkmen tl/tgl=Tagalog
tn/tsn=Tswana tpn=Tupinamba tr/tur=Turkish trw=Torwali tt/tat=Tatar tww=Tuwari ude=Udihe
ug/uig=Uyghur uk/ukr=Ukrainian ulc=Ulch umo=Balatipone unk=Enawene_Nawe ur/urd=Urdu urb=Kaapor
usp=Uspanteko uz/uzb=Uzbek vep=Veps vi/vie=Vietnamese wbp=Warlpiri wo/wol=Wolof wuu=Shanghainese
xal=Kalmyk xav=Xavante xcl=Classical_Armenian xmf=Megrelian xnr=Kangri xpg=Phrygian xum=Umbrian
yi/yid=Yiddish yo/yor=Yoruba yrk=Nenets yrl=Nheengatu yue=Cantonese zh/cmn=Chinese zmu=Muruwari
zza=Zazaki
"""
_OTHER_CODES = {"nb": "no", "nn": "no", "nob": "no", "nno": "no"}


class Language(NamedTuple):
    code: str
    name: str  # with underscores for spaces, as in a treebank's folder: Ancient_Greek


_BY_CODE = {
    code: Language(codes.partition("/")[0], name)
    for codes, _, name in (entry.partition("=") for entry in _LISTED.split())
    for code in codes.split("/")
}


def ud_language(code: str) -> Language | None:
    """Italian for `it`, `ita`, `it-IT` or `it_isdt`."""
    first = re.split("[-_]", code.lower())[0]
    return _BY_CODE.get(_OTHER_CODES.get(first, first))
