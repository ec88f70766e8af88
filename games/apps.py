from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.services import aftermath, lobby, matching, meeting, vacations
        from games.services.invitations import end_invitations
        from games.views.lists import last_game
        from players.services import blocks, groups, presence
        from players.services import vacations as booking
        from players.services.suspension import offers_ended
        from words.views.own_dictionary import last_game_sources

        last_game_sources.append(last_game)
        offers_ended.connect(end_invitations)
        presence.changed.connect(meeting.presence_changed)
        presence.changed.connect(matching.presence_changed)
        aftermath.ended.connect(matching.games_ended)
        blocks.lifted.connect(matching.reach_widened)
        groups.member_joined.connect(matching.reach_widened)
        groups.member_left.connect(lobby.member_left)
        booking.changing.connect(vacations.lock_games)
        booking.changed.connect(vacations.move_deadlines)
