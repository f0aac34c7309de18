"""Files as people really have them give the clean result, or one message that names the cause."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lessons_lib import datasets
from lessons_lib.inputs import BadInput
from lessons_lib.own_data.classes import own_classes
from lessons_lib.own_data.line import own_line
from lessons_lib.own_data.tree import own_tree
from tests.test_own_data import numbers

CLEAN = "Temp (°C),Sales (£)\n1.5,2.25\n2.5,3\n-4,1200.5\n7,8\n"
VALUES = [[1.5, 2.25], [2.5, 3], [-4, 1200.5], [7, 8]]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "my [data].csv").write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CLEAN, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        (CLEAN.replace("\n", "\r\n"), "utf-8"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (EUROPEAN, "cp1252"),
        (EUROPEAN.replace("1200", "1.200"), "utf-8"),
        (CLEAN.replace("1200.5", '"1,200.5"').replace("-", "−"), "utf-8"),
        (f"Ice cream\n\n{CLEAN}\nSource: the till\n", "utf-8"),
        (f"Ice cream,\n,\n{CLEAN}Total,1213.75\n", "utf-8"),
        (CLEAN.replace("\n", ",\n\n"), "utf-8"),
        (CLEAN.replace(",", " , "), "utf-8"),
    ],
)
def test_it_reads_as_the_clean_file_does(saved, text, encoding):
    table = datasets.read(saved(text, encoding))
    assert list(table.columns) == ["Temp (°C)", "Sales (£)"]
    assert table.to_numpy().tolist() == VALUES


def test_chinese_headings_a_workbook_and_pasted_cells(saved, tmp_path):
    assert list(datasets.read(saved("温度,销量\n1,2\n3,4\n", "gbk")).columns) == ["温度", "销量"]
    pd.DataFrame([[1.598, 2], [3898, 4]], columns=["a", "b"]).to_excel(
        tmp_path / "t.xlsx", index=False, startrow=2
    )
    assert datasets.read(tmp_path / "t.xlsx").to_numpy().tolist() == [[1.598, 2], [3898, 4]]
    pasted = datasets.read("\n" + EUROPEAN.replace(";", "\t"))
    assert (pasted.to_numpy().tolist(), list(pasted.index)) == (VALUES, [2, 3, 4, 5])


def test_with_no_headings_no_row_is_lost():
    table = datasets.read("red,big,yes\nred,small,no\nblue,big,yes\nblue,small,no\n")
    assert list(table.columns) == ["x1", "x2", "x3"]
    assert "all 4 rows" in own_tree(table).frame().text
    assert len(datasets.read("1,1598\n2,3898\n")) == 2


@pytest.mark.parametrize(
    ("text", "cause", "keyword", "slope"),
    [
        ("2023,2024\n1,3\n2,5\n", "header=True if.*header=False if", {"header": True}, 2),
        (
            "year,salary\n1,1598\n2,3.898\n3,6198\n",
            "row 3 of salary, is 3.898 about 3.9, or 3898",
            {"decimal": ","},
            2300,
        ),
        ("a\tb\n1\t1,598\n2\t3,598\n", 'decimal="," for the first', {"decimal": "."}, 2000),
        ("a   b\n1   2\n30  60\n", "sep=' '", {"sep": " "}, 2),
        ("d,y\n01/02/2024,1\n02/02/2024,3\n", "dayfirst=True", {"dayfirst": True}, 2),
        ("Shop,North\nx,y\n1,2\n2,4\n3,6\n", "skip=1", {"skip": 1}, 2),
    ],
)
def test_a_doubt_is_named_and_its_advice_works(text, cause, keyword, slope):
    with pytest.raises(BadInput, match=cause):
        own_line(datasets.read(text))
    assert numbers(own_line(datasets.read(text, **keyword)).frame().text.splitlines()[1])[1] == pytest.approx(
        slope
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("year,salary\n1,1,598\n2,3898\n3,6220\n", "too many cells in row 2"),
        ("year,salary\n1,1,598\n2,3,898\n", "too many cells in rows 2, 3"),
        ("1,1,598\n2,3898\n3,6220\n", "too many cells in row 1"),
        ("a,b\n\n1,2\n2,4\n\n3,six\n4,8\n", "b is not a number in row 6, as in 'six'"),
        ("a,b\n20 min,1\n1 h,2\n5 min,3\n2 h,4\n7 min,5\n", "amounts such as"),
        ("a,b\n", "only one row"),
        ("nowhere.csv", "no file 'nowhere.csv'"),
    ],
)
def test_what_cannot_be_used_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        own_line(datasets.read(text))


def test_rows_with_missing_values_are_left_out_and_counted():
    x, y = np.random.default_rng(0).normal(size=(2, 397)).round(2)
    cells = list(map(str, x))
    cells[10:15] = ["?", "", "NA", "#DIV/0!", "-"]
    text = own_line("a,b\n" + "\n".join(f"{a},{b}" for a, b in zip(cells, y, strict=True))).frame().text
    expected = stats.linregress(np.delete(x, range(10, 15)), np.delete(y, range(10, 15)))
    assert numbers(text.splitlines()[1])[1] == pytest.approx(expected.slope, 1e-5)
    assert "5 rows left out: a missing in rows 12, 13, 14 and 2 more" in text


@pytest.mark.parametrize(
    "spelling", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%B %d %Y", "%Y-%m-%d %H:%M"]
)
def test_dates_are_time(spelling):
    days = pd.date_range("2024-01-05", periods=6, freq="5D")
    text = (
        own_line("when,y\n" + "\n".join(f"{day:{spelling}},{10 * k}" for k, day in enumerate(days)))
        .frame()
        .text
    )
    assert "ŷ = 0 + 2 x" in text
    assert "days since 2024-01-05" in text


def test_the_figures_do_what_a_person_means_and_say_so():
    table = (
        ",rooms,pet,commute,ok\n0,1,None,20 min,Yes\n1,2,cat,25 min,yes\n2,3+,None,50 "
        "min,no\n3,1,cat,45 min,yes \n4,3+,dog,10 min,no\n"
    )
    figure = own_tree(table)
    for words in (
        "from 5 rows",
        "only numbers the rows",
        "commute is read as numbers, in min",
        "'Yes' is taken as 'yes'",
    ):
        assert words in figure.frame().text
    assert "3+: no" in figure.folded[1]
    assert "None" in own_tree(table, "pet").folded[1]


def test_one_feature_gives_the_sigmoid():
    figure = own_classes({"hours": range(1, 11), "passed": list("nnnynynyyy")})
    assert figure.frame().text.startswith("z = −3.722 + 0.6767 x₁")
    assert figure.frame(x0=5.5).text.endswith("p(y) = σ(z) = 0.500")


def test_a_wide_tree_opens_at_a_depth_that_can_be_read():
    rng = np.random.default_rng(0)
    months = rng.choice(
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"], 200
    )
    figure = own_tree(
        {
            "month": months,
            "temperature": rng.normal(size=200),
            "rain": np.where(np.isin(months, ["Jan", "Feb", "Nov"]) ^ (rng.random(200) < 0.1), "wet", "dry"),
        }
    )
    assert len(re.findall(">(wet|dry)<", figure.frame().svg)) == 12
    assert figure.folded[1].startswith("month?")


def test_the_example_file():
    rows = Path(datasets.EXAMS).read_text(encoding="utf-8").splitlines()
    assert datasets.read(datasets.EXAMS).shape == (len(rows) - 1, 3)


@pytest.mark.parametrize("sep", [";", "\t", "|"])
@pytest.mark.parametrize("top", ["", "Prices, in euros\n"])
@pytest.mark.parametrize("header", [True, False])
def test_decimal_commas_in_every_cell_do_not_part_the_columns(saved, sep, top, header):
    rng = np.random.default_rng(0)
    for rows, columns in [(4, 2), (60, 3), (9, 7)]:
        table = pd.DataFrame(rng.integers(-9999, 9999, (rows, columns)) + 0.25).add_prefix("c")
        read = datasets.read(saved(top + table.to_csv(sep=sep, decimal=",", index=False, header=header)))
        assert read.to_numpy().tolist() == table.to_numpy().tolist()


@pytest.mark.parametrize("cell", ["a;b", "1;2", "a|b", '"a;b"'])
def test_a_sign_within_every_cell_of_a_column_does_not_part_it(saved, cell):
    table = datasets.read(saved("size,tags\n" + "".join(f"{size},{cell}\n" for size in range(3, 9))))
    assert table.to_dict("list") == {"size": list(range(3, 9)), "tags": [cell.strip('"')] * 6}


def test_dates_in_one_form_or_in_several():
    for third in ("2024-03-04", "4 March 2024"):
        days = datasets.read(f"day,sold\n2024-01-02,1\n2024-01-13,2\n{third},3\n")["day"]
        assert days.dt.strftime("%d %b").tolist() == ["02 Jan", "13 Jan", "04 Mar"]


def test_a_table_that_was_split_at_the_wrong_sign_is_refused():
    text = "1,5;3\n2,5;5\n3,5;7\n"
    assert datasets.read(text).to_numpy().tolist() == [[1.5, 3], [2.5, 5], [3.5, 7]]
    with pytest.raises(BadInput, match='sep=";"'):
        own_line(datasets.read(text, sep=","))


@pytest.mark.parametrize(
    ("text", "last_row"),
    [
        ("a,\tb\n1,\t2\n3,\t4\n", [3, 4]),
        ("1,2,a;b\n3,4,c;d\n", [3, 4, "c;d"]),
        ("id,tags (a;b)\n1,x;y\n2,z;y\n", [2, "z;y"]),
        ("price, net;weight\n1,50 €;2,5 kg\n3,20 €;4,1 kg\n", [3.2, 4.1]),
        ("name;age\nKoch, Eva, Dr;31\nLi, Bo, Dr;42\n", ["Li, Bo, Dr", 42]),
    ],
)
def test_of_two_signs_in_every_row_the_right_one_parts_it(saved, text, last_row):
    assert datasets.read(saved(text)).iloc[-1].tolist() == last_row
