#pragma once

#include <QStackedWidget>

#include <functional>

class QLineEdit;

// Qt lets a hidden widget take the focus, and passes the focus of one that vanishes to whatever comes next. Either way
// the user's keys are lost. These keep the focus on something that is in sight.
namespace Podhatch {

// Shows one of its pages. Focus that it is given goes to the page on show.
class PageStack : public QStackedWidget
{
public:
    explicit PageStack(QWidget *parent = nullptr);
};

// Lives while the insides of `area` change. If the focus was in there, it then still is, on a widget that shows.
class FocusKeeper
{
public:
    explicit FocusKeeper(QWidget &area);
    ~FocusKeeper();
    Q_DISABLE_COPY_MOVE(FocusKeeper)

private:
    QWidget &m_area;
    bool m_hadFocus;
};

// Enter and Down in a filter call `enter`, which moves the focus to the matches. While there are none, the focus stays,
// so that the user can mend the filter.
void leadToMatches(QLineEdit &filter, std::function<bool()> hasMatches, std::function<void()> enter);

} // namespace Podhatch
